"""The release knows no house rules. It refuses what has them, even under the revision that it does know."""

import json
import pickle

import pytest

from tests.harness.players import Caller
from tests.harness.service import RunningService
from wight import Client, Game, GameFile, Mirror, write_game

pytestmark = pytest.mark.slow

PLAYERS, RULES = ["Ann", "Bob"], {"starting_cash": {"2": 900}}
OPEN_EACH = """
import json, pickle, wight
for opener in (
    lambda: wight.load_game("game.json").play(),
    lambda: wight.Game.restore(json.load(open("snapshot.json"))),
    lambda: pickle.load(open("game.pickle", "rb")),
):
    try:
        print(opener().cash("Ann"))
    except (ValueError, ImportError):
        print("refused")
"""


def file_with(house_rules):
    return write_game(GameFile(PLAYERS, revision=1, commands=[{"type": "pass"}], house_rules=house_rules))


@pytest.mark.parametrize(("house_rules", "opened"), [({}, ["1000", "1000"]), (RULES, ["refused"] * 3)])
def test_it_opens_a_file_or_snapshot_only_without_them(release, tmp_path, house_rules, opened):
    game = Game(PLAYERS, revision=1, house_rules=house_rules)
    (tmp_path / "game.json").write_bytes(file_with(house_rules))
    (tmp_path / "snapshot.json").write_text(json.dumps(game.snapshot()))
    (tmp_path / "game.pickle").write_bytes(pickle.dumps(game))
    assert release.run("python", "-c", OPEN_EACH, cwd=tmp_path).split()[: len(opened)] == opened


def test_it_refuses_a_stored_game_that_has_them(release, tmp_path):
    with RunningService(tmp_path, worker_processes=1) as today, Client(today.url) as client:
        games = [client.import_game(file_with(RULES)), client.create_game(PLAYERS, house_rules=RULES)]
        assert [Mirror(client).position(game).cash("Ann") for game in games] == [900, 900]
    with release.service(tmp_path, worker_processes=1) as old:
        for game in games:
            answer = Caller(old.url).once("GET", f"/v1/games/{game['id']}")
            assert (answer.status_code, answer.json()["code"]) == (503, "newer_release_needed")
