"""What each release stored opens whole with today's code, from its data folder and from its backup."""

import json
import re
import shutil
from types import SimpleNamespace

import pytest

from tests.harness import pseudo
from tests.harness.players import Caller
from tests.harness.processes import eventually
from tests.harness.service import RunningService, run_wight
from tests.recordings import recording
from tests.release.comparing import losses
from tests.release.evening import RECORDING, bearer, hold_evening, listing, read_back, reads_in_another_language

pytestmark = pytest.mark.slow

UNFINISHED_GAMES = 24
# The release offered that, and the changelog says that Undo now stops at a fork.
UNDO_PAST_A_FORK = re.compile(r"/(with orders|orphan)/.*/undo_to was \d+, and is None")


@pytest.fixture(scope="module")
def stored(each_release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    with each_release.service(folder, worker_processes=1) as old:
        caller = Caller(old.url)
        evening = hold_evening(each_release, old.url)
        eventually(lambda: caller.metric("wight_flags") == 0, "the workers to finish")
        read, listed = read_back(caller, evening), listing(caller)
        jobs = {job: caller.get(f"/v1/jobs/{job}") for job in evening["jobs"]}
        unfinished = caller.create("/v1/batches", {"games": UNFINISHED_GAMES, "bots": ["random", "random"]})
    each_release.run("wight", "admin", "backup", folder / "backup.gz", "--data-dir", old.data_dir)
    return SimpleNamespace(folder=folder, evening=evening, read=read, listed=listed, jobs=jobs, unfinished=unfinished)


@pytest.mark.parametrize("source", ["data folder", "backup"])
def test_every_game_opens_whole_and_plays_on(stored, source, tmp_path):
    today = RunningService(tmp_path, worker_processes=1, sweep_seconds=1, language_folder=pseudo.file().parent)
    if source == "backup":
        restored = run_wight("admin", "restore", stored.folder / "backup.gz", "--data-dir", today.data_dir)
        assert restored.returncode == 0, restored.stderr
    else:
        shutil.copytree(stored.folder / "data", today.data_dir, ignore=shutil.ignore_patterns("*.sock"))
    with today:
        caller, games = Caller(today.url), stored.evening["games"]
        lost = losses(stored.read, read_back(caller, stored.evening))
        assert [each for each in lost if not UNDO_PAST_A_FORK.match(each)] == []
        eventually(lambda: listing(caller).keys() == stored.listed.keys(), "the listing")
        assert losses(stored.listed, listing(caller)) == []
        if source == "data folder":  # a backup holds no jobs
            assert losses(stored.jobs, {job: caller.get(f"/v1/jobs/{job}") for job in stored.jobs}) == []

        for game in games.values():
            reads_in_another_language(caller, game["id"])
        the_bots_answer(caller, games["with bots"])
        an_undone_move_comes_back(caller, games["rewound"])
        the_orders_are_followed(caller, games["with orders"], stored.evening["first run"])
        a_person_claims_a_seat(caller, games["rewound"])
        assert caller.ended(f"/v1/batches/{stored.unfinished['id']}")["status"] == "done"
        results = [json.loads(line) for line in caller.results(stored.unfinished)]
        assert [result["index"] for result in results] == list(range(UNFINISHED_GAMES))

        verified = run_wight("admin", "verify", "--data-dir", today.data_dir)
        assert verified.stdout == f"Games sound: {len(games)}. Games with faults: 0.\n"


def the_bots_answer(caller, game):
    path, ann = f"/v1/games/{game['id']}", bearer(game["tokens"]["seats"]["Ann"])
    now = caller.get(path)
    while now["state"]["to_act"]["player"] == "Ann":
        command = {key: value["min"] if isinstance(value, dict) else value for key, value in now["legal"][-1].items()}
        body = {"version": now["version"], "command": command}
        now = caller.send("POST", f"{path}/commands", json=body, headers=ann).json()
    entries = eventually(lambda: caller.get(f"{path}/log", after=now["version"])["entries"], "a bot's move")
    assert entries[0]["by"] == "bot"


def an_undone_move_comes_back(caller, game):
    path = f"/v1/games/{game['id']}"
    body = {"version": caller.get(path)["version"], "to": 5}
    redone = caller.send("POST", f"{path}/rewinds", json=body, headers=bearer(game["tokens"]["host"])).json()
    assert redone["state"] == caller.get(path, version=5)["state"]


def a_person_claims_a_seat(caller, game):
    path, person = f"/v1/games/{game['id']}", bearer(caller.create("/v1/people", {"name": "Ann"})["token"])
    player = caller.get(path)["state"]["to_act"]["player"]
    claim = {"token": game["tokens"]["seats"][player]}
    caller.send("POST", f"{path}/seats/{game['players'].index(player)}/claim", json=claim, headers=person)
    listed = caller.send("GET", "/v1/me/games", headers=person).json()["games"]
    assert [(line["id"], line["your_turn"]) for line in listed] == [(game["id"], True)]


def the_orders_are_followed(caller, game, played):
    """The host plays the recording on, until an order makes a move first."""
    path, host = f"/v1/games/{game['id']}", bearer(game["tokens"]["host"])
    now = caller.get(path)
    waiting = next(player for player in game["players"] if player != now["state"]["to_act"]["player"])
    for move in recording(RECORDING)[played + 1 :]:
        if now["state"]["to_act"]["player"] == waiting and (
            now["state"]["to_act"]["step"] == "run" or now["legal"] == [{"type": "pass"}]
        ):
            break
        body = {"version": now["version"], "command": move["command"]}
        if not (answer := caller.once("POST", f"{path}/commands", json=body, headers=host)).is_success:
            break
        now = answer.json()
    entries = eventually(lambda: caller.get(f"{path}/log", after=now["version"])["entries"], "an order's move")
    assert (entries[0]["by"], entries[0]["player"]) == ("order", waiting)
