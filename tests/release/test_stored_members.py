"""The release's people, lobbies, chat, webhooks, house rules and archive open whole with today's code."""

import json
import shutil
from types import SimpleNamespace

import pytest
from standardwebhooks import Webhook

from tests.harness import pseudo
from tests.harness.players import Caller
from tests.harness.processes import eventually
from tests.harness.receiver import LOOPBACK, Receiver
from tests.harness.service import RunningService, run_wight
from tests.release.comparing import losses
from tests.release.evening import PROGRAMS, bearer, reads_in_another_language
from wight import Client, Mirror

pytestmark = pytest.mark.slow

SETTINGS = {"worker_processes": 1, "sweep_seconds": 1, "webhook_allow": LOOPBACK}


def read_back(caller, left):
    game = f"/v1/games/{left['game']}"
    paths = ["/v1/me", "/v1/me/games", "/v1/webhooks", game, f"{game}/log", f"{game}/messages", f"{game}/export"]
    paths += ["/v1/me/lobbies", *(f"/v1/lobbies/{lobby}" for lobby in left["lobbies"])]
    return {
        name: {path: caller.send("GET", path, headers=bearer(token)).json() for path in paths}
        for name, token in left["tokens"].items()
    }


@pytest.fixture(scope="module")
def stored(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("members")
    with Receiver() as receiver:
        with release.service(folder, archive_after_seconds=2, **SETTINGS) as old:
            caller = Caller(old.url)
            left = json.loads(release.run("python", PROGRAMS / "members.py", old.url, receiver.url))
            eventually(lambda: caller.metric('wight_archive_moves_total{way="out"}'), "the game to be archived")
            read = read_back(caller, left)
        assert list((old.data_dir / "archive").rglob(f"{left['game']}*"))
        release.run("wight", "admin", "backup", folder / "backup.gz", "--data-dir", old.data_dir)
        yield SimpleNamespace(folder=folder, left=left, read=read, receiver=receiver)


@pytest.mark.parametrize("source", ["data folder", "backup"])
def test_all_opens_whole_and_goes_on(stored, source, tmp_path):
    today = RunningService(tmp_path, language_folder=pseudo.file().parent, **SETTINGS)
    if source == "backup":
        restored = run_wight("admin", "restore", stored.folder / "backup.gz", "--data-dir", today.data_dir)
        assert restored.returncode == 0, restored.stderr
    else:
        shutil.copytree(stored.folder / "data", today.data_dir, ignore=shutil.ignore_patterns("*.sock"))
    with today:
        caller = Caller(today.url)
        eventually(lambda: caller.metric("wight_flags") == 0, "the workers to finish")
        reads_in_another_language(caller, stored.left["game"])
        assert losses(stored.read, read_back(caller, stored.left)) == []

        game = caller.get(f"/v1/games/{stored.left['game']}")
        player, earlier = game["state"]["to_act"]["player"], len(stored.receiver.received)
        with Client(today.url, token=stored.left["tokens"][player]) as client:
            moved = client.send(game["id"], game["version"], {"type": "bid", "amount": 5})
            assert Mirror(client).position(moved).house_rules == {"starting_cash": {"2": 900}}
        notice = eventually(lambda: stored.receiver.received[earlier:], "the other player's notice")[0]
        secret = stored.left["secrets"][player == "Ann"]
        assert Webhook(secret).verify(notice.body, notice.headers)["type"] == "turn"
