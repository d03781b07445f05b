"""Game files, snapshots and pickles that each release wrote open with today's code."""

import json
import pickle
import re
from contextlib import chdir
from textwrap import dedent

import pytest

from tests.harness.installs import ROOT
from tests.recordings import RECORDED
from tests.release.comparing import losses
from tests.release.evening import PROGRAMS
from wight import Game, findings, load_game

pytestmark = pytest.mark.slow


def unpickled(file):
    """The first release's pickles take the recipe of the changelog."""
    if b"wight_engine" in file.read_bytes():
        return pickle.loads(file.read_bytes())
    blocks = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "CHANGELOG.md").read_text())
    with chdir(file.parent):
        exec(dedent(next(block for block in blocks if "Unpickler" in block)), names := {})
    return names["game"]


OPENERS = {
    "game.wight.json": lambda file: load_game(file).play(),
    "game.18xx.json": lambda file: load_game(file).play(),
    "snapshot.json": lambda file: Game.restore(json.loads(file.read_text())),
    "game.pickle": lambda file: unpickled(file),
}


@pytest.fixture(scope="module")
def saved(each_release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    each_release.run("python", PROGRAMS / "saver.py", folder, *RECORDED)
    return folder


def position_in(folder):
    return json.loads((folder / "position.json").read_text())


@pytest.mark.parametrize("name", OPENERS)
def test_it_opens_in_the_same_position_and_plays_on_alike(saved, name):
    files = sorted(saved.glob(f"*/{name}"))
    assert files
    for file in files:
        game, position = OPENERS[name](file), position_in(file.parent)
        assert losses([position["view"], position["legal"]], [game.view(), game.legal()]) == [], file
        for command in position["next"]:
            game.apply(command)
        recording, _, played = file.parent.name.rpartition("-")
        later = position_in(saved / f"{recording}-{int(played) + len(position['next'])}")
        assert losses(later["view"], game.view()) == [], file


@pytest.mark.parametrize("name", ["results.csv", "results.jsonl"])
def test_its_results_make_a_report(release, tmp_path, name):
    release.run("wight", "simulate", "--games", 4, "--bots", "random,random", "--out", name, cwd=tmp_path)
    assert findings(tmp_path / name)["files"][0]["games"] == 4
