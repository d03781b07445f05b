"""Game files, snapshots and pickles that the release wrote open with today's code."""

import json
import pickle
import sys

import pytest

from tests.harness.installs import run
from tests.recordings import RECORDED
from tests.release.comparing import losses
from tests.release.evening import PROGRAMS
from wight import Game, load_game

pytestmark = pytest.mark.slow

OPENERS = {
    "game.wight.json": lambda file: load_game(file).play(),
    "game.18xx.json": lambda file: load_game(file).play(),
    "snapshot.json": lambda file: Game.restore(json.loads(file.read_text())),
    "game.pickle": lambda file: pickle.loads(file.read_bytes()),
}


@pytest.fixture(scope="module")
def saved(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    release.run("python", PROGRAMS / "saver.py", folder, *RECORDED)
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


def test_a_pickle_loads_in_a_program_that_has_imported_nothing_of_ours(saved):
    file = min(saved.glob("*/game.pickle"))
    program = "import pickle, sys; print(*pickle.load(open(sys.argv[1], 'rb')).players)"
    assert run(sys.executable, "-c", program, file, cwd=saved) == " ".join(OPENERS[file.name](file).players) + "\n"
