"""The engine's tables agree with its types, so that nothing can be added to one and forgotten in another."""

import re
from dataclasses import fields, replace
from pathlib import Path
from runpy import run_path
from typing import get_args

import pytest

from tests.engine.positions import Table
from wight_engine import OPTIONS, REFUSALS, Game, types
from wight_engine.box.switches import Rules
from wight_engine.commands import READERS
from wight_engine.options import choose_rules
from wight_engine.rules.flow import STEPS
from wight_engine.state import TrainRequest

ENGINE = Path(__file__).parents[2] / "engine"


def test_every_type_of_command_is_read_and_handled():
    handled = {command for step in STEPS.values() for command in step.handlers}
    assert set(get_args(types.CommandType)) == READERS.keys() == handled


def test_every_step_and_interlude_has_its_rules():
    assert set(get_args(types.Step)) == STEPS.keys()


def test_every_refusal_is_explained():
    assert set(get_args(types.RefusalCode)) == REFUSALS.keys()


@pytest.mark.parametrize("option", OPTIONS)
def test_every_option_changes_the_rules(option):
    assert replace(choose_rules([option]), options=()) != choose_rules([])


def test_every_switch_of_the_rules_is_set_by_an_option_and_read_by_a_rule():
    switches = {field.name for field in fields(Rules)} - {"options", "revision", "figures"}
    default, chosen = choose_rules([]), [choose_rules([option]) for option in OPTIONS]
    assert {name for name in switches for rules in chosen if getattr(rules, name) != getattr(default, name)} == switches
    sources = "".join(path.read_text(encoding="utf-8") for path in ENGINE.rglob("*.py"))
    assert switches <= set(re.findall(r"\brules\.(\w+)", sources))


class Spy:
    """Notes the attributes that are read."""

    def __init__(self, target):
        self.target, self.read = target, set()

    def __getattr__(self, name):
        self.read.add(name)
        return getattr(self.target, name)


def attributes(value):
    derived = {"account", "in_receivership"}
    return {name for name in dir(value) if name[0] != "_" and not callable(getattr(value, name))} - derived


def test_a_snapshot_reads_every_field_of_the_state():
    state = Spy(Game(["Ann", "Bob"])._state)
    corporation = state.corporations["IOW"] = Spy(state.corporations["IOW"])
    run_path(str(ENGINE / "wight_engine" / "snapshot.py"))["snapshot"](state)  # compiled, it would refuse a spy
    assert attributes(state.target) - state.read == {"log", "all_corporations", "actor"}
    assert attributes(corporation.target) - corporation.read == {"charter"}


def test_a_copy_has_every_field_of_the_state():
    state = Game(["Ann", "Bob"])._state
    for original in (state, state.corporations["IOW"]):
        for name in attributes(original) - {"players", "corporations", "all_corporations", "actor", "log"}:
            if (value := getattr(original, name)) is None:
                value = {"president": 1, "ending": "bank", "request": TrainRequest("IOW", "2+1", 10)}[name]
            elif name == "acting":
                value = "IOW"
            elif isinstance(value, int | str):
                value = not value if isinstance(value, bool) else value + type(value)(1)
            elif value == ():
                value = ("changed",)
            setattr(original, name, value)
            assert getattr(original.copy(), name) == value, name


def test_the_acting_corporation_of_a_copy_is_its_own():
    game = Table().corporation("IOW", Ann=5).operating("IOW", "track")
    for twin in (game.copy()._state, Game.restore(game.snapshot())._state):
        assert twin.actor is twin.corporations["IOW"] is not game._state.actor
