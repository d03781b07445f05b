"""docs/engine.md and docs/rules.md stay true and complete."""

import doctest
import re
from pathlib import Path

import pytest

import wight_engine as engine
from wight_engine import OPTIONS, Game, box_contents
from wight_engine.rules.flow import STEPS
from wight_schemas.game.commands import COMMANDS
from wight_schemas.game.events import EVENTS

ROOT = Path(__file__).parents[2]
ENGINE = (ROOT / "docs" / "engine.md").read_text(encoding="utf-8")
RULES = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")


def missing(names, page):
    return {name for name in names if not re.search(rf"`(Game\.)?{name}[`(]", page)}


@pytest.mark.parametrize("name", ["engine.md", "house-rules.md", "learning.md"])
def test_the_examples_run_and_print_what_they_show(name):
    page = (ROOT / "docs" / name).read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, name, None, 0))
    assert (outcome.failed, outcome.attempted) == (0, page.count(">>> "))


def test_every_public_name_step_command_and_key_of_the_view_is_described():
    methods = [name for name in dir(Game) if not name.startswith("_")]
    assert not missing(
        [*(set(engine.__all__) - {"box_contents"}), *methods, *STEPS, *COMMANDS, *Game(["Ann", "Bob"]).view()], ENGINE
    )


def test_every_type_of_event_is_described_with_its_fields():
    sources = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "engine").rglob("*.py"))
    assert set(re.findall(r'(?:\.record\(|Event =)\s*{\s*"type": "(\w+)"', sources)) == set(EVENTS)
    rows = ENGINE.partition("## Events")[2].splitlines()
    for name, schema in EVENTS.items():
        (row,) = [row for row in rows if f"`{name}`" in row]
        assert not missing(schema.fields.keys() - {"type", "text", "payments"}, row)
        assert (f"`{name}` £" in row) == ("payments" in schema.fields)


@pytest.mark.parametrize("option", OPTIONS)
def test_every_option_is_described(option):
    assert f"\n| `{option}` |" in RULES.partition("## Options")[2]


def test_the_files_said_to_hold_the_rules_exist():
    paths = re.findall(r"`(engine/[\w/.]+)`", RULES)
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_tables_of_privates_trains_and_prices_agree_with_the_components():
    box = box_contents()
    for name, private in box["privates"].items():
        assert f"| {name} | {private['value']} | {private['income']} | {private['exchanges_for'] or ''}" in RULES
    for name, train in box["trains"].items():
        phase = box["phases"][str(train["phase"])]
        (row,) = [row for row in RULES.splitlines() if row.startswith(f"| {train['phase']} | {name} |")]
        assert f"| {train['price']} | {train['count'] or 'any'} |" in row
        assert f"| {phase['train_limit']} | {phase['colour']} | {phase['operating_rounds']} |" in row
    assert " ".join(map(str, box["market"]["prices"])) in RULES.replace("\n", " ")
