"""docs/learning.md describes every action and field. Its examples run with those of the engine's page."""

import re

from tests.harness.manual import DOCS
from wight.env import ACTIONS, FIELDS, VERSION

PAGE = (DOCS / "learning.md").read_text(encoding="utf-8")


def test_the_table_of_actions_has_each_under_its_number():
    rows = re.findall(r"(?m)^\| (\d+) to (\d+) \| (.*?) \|", PAGE)
    kinds = [names for first, last, names in rows for _ in range(int(first), int(last) + 1)]
    assert all(f"`{action.split()[0]}`" in names for action, names in zip(ACTIONS, kinds, strict=True))
    assert f"There are {len(ACTIONS)} actions" in PAGE
    assert f"`VERSION` {VERSION}" in PAGE


def test_every_field_is_named():
    assert [name for name in FIELDS if f"`{name}`" not in PAGE.partition("### The observation")[2]] == []
    assert f"a vector of {FIELDS['hexes'].stop:,} " in PAGE
