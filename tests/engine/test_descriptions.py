"""The engine's tables agree with its types, so that nothing can be added to one and forgotten in another."""

from dataclasses import fields, replace
from typing import get_args

import pytest

from wight_engine import OPTIONS, REFUSALS, Game, types
from wight_engine.commands import READERS
from wight_engine.options import choose_rules
from wight_engine.rules.flow import INTERLUDES, STEPS
from wight_engine.snapshot import snapshot
from wight_engine.state import Corporation, Interlude, State


def test_every_type_of_command_is_read_and_handled():
    handled = {command for step in STEPS.values() for command in step.handlers}
    assert set(get_args(types.CommandType)) == READERS.keys() == handled


def test_every_step_and_interlude_has_its_rules():
    assert (set(get_args(types.Step)), set(get_args(Interlude))) == (STEPS.keys(), INTERLUDES.keys())


def test_every_refusal_is_explained():
    assert set(get_args(types.RefusalCode)) == REFUSALS.keys()


@pytest.mark.parametrize("option", OPTIONS)
def test_every_option_changes_the_rules(option):
    assert replace(choose_rules([option]), options=()) != choose_rules([])


class Spy:
    """Notes the attributes that are read."""

    def __init__(self, target):
        self.target, self.read = target, set()

    def __getattr__(self, name):
        self.read.add(name)
        return getattr(self.target, name)


def test_a_snapshot_reads_every_field_of_the_state():
    state = Spy(Game(["Ann", "Bob"])._state)
    corporation = state.corporations["IOW"] = Spy(state.corporations["IOW"])
    snapshot(state)
    assert {field.name for field in fields(State)} - state.read == {"events"}
    assert {field.name for field in fields(Corporation)} - corporation.read == {"charter"}
