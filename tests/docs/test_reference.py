"""The generated reference is current, and leaves nothing out."""

import re
from dataclasses import fields

import pytest

import wight
from docs.generate import FOLDER, pages
from tests.harness.manual import ROOT
from wight_service.settings import Settings, variable


@pytest.fixture(scope="module")
def made():
    return {path.name: text for path, text in pages().items()}


def test_the_reference_is_current(made):
    written = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.iterdir()}
    stale = [name for name in made.keys() | written.keys() if made.get(name) != written.get(name)]
    assert stale == [], "Run `make reference`."


def test_every_setting_has_its_text(made):
    described = re.findall(r"(?m)^\| `(WIGHT_\w+)` \|", made["settings.md"])
    assert described == [variable(each.name) for each in fields(Settings)]


def test_every_flag_has_its_help(made):
    assert re.findall(r"(?m)^\| `(-.*)` \| (?:\[| \|)", made["flags.md"]) == []


def test_every_event_that_the_engine_records_is_there(made):
    sources = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "engine").rglob("*.py"))
    recorded = set(re.findall(r'(?:\.record\(|Event =)\s*{\s*"type": "(\w+)"', sources))
    assert len(recorded) > 30
    assert recorded <= set(re.findall(r"(?m)^`(\w+)`: ", made["events.md"]))


def test_every_public_name_is_there(made):
    methods = [name for owner in (wight.Game, wight.Client) for name in dir(owner) if not name.startswith("_")]
    words = set(re.findall(r"\w+", "".join(made.values())))
    assert {*wight.__all__, *wight.types.__all__, *methods} - words == set()
