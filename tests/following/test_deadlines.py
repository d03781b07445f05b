"""When a turn is due, reminders, and where a deadline comes from and is kept."""

from datetime import datetime, timedelta

import pytest

from tests.api.caller import problem
from tests.archive.helpers import archive
from tests.archive.test_admin import backup_of, wipe
from tests.following.clocks import BID, BOT, REMIND, late, noted, stand_ins, start
from tests.following.club import KEY, Club
from tests.service.hosting import all_keys, work
from wight_service.actions import webhooks
from wight_service.admin.backup import restore
from wight_service.model.stamps import now_ms
from wight_service.store.keys import Key


def let_the_times_come(service):
    for partition in service.database.partitions:
        for game in service.database.client.zrange(key := partition.name(Key.deadlines), 0, -1):
            service.database.client.zadd(key, {game: 1})


def test_a_turn_is_due_after_the_latest_entry_and_nothing_happens_before(club):
    game = start(club, REMIND)
    moved = game.send(0, BID).json
    at = game.read("/log")["entries"][1]["at"]
    assert datetime.fromisoformat(moved["due_at"]) - datetime.fromisoformat(at) == timedelta(hours=1)
    work(club.service)
    let_the_times_come(club.service)
    late(club.service, 0)
    assert (game.read()["deadline"], game.read()["reminded_at"], len(noted(club.service))) == (REMIND, None, 1)
    assert not club.service.deadlines.take(club.service.database.partition(game.id), now_ms())


def test_a_game_without_a_deadline_leaves_no_trace(club):
    game = club.game(to=2)
    work(club.service)
    assert (game.read()["deadline"], game.read()["due_at"], noted(club.service)) == (None, None, [])


def test_each_late_decision_gets_one_reminder(club, receiver):
    game = start(club, REMIND)
    club.hook(receiver.url, events=["reminder"])
    tag = club.get(game.path).headers["ETag"]
    for _ in range(2):
        late(club.service)
        club.deliver()
    reminded = club.get(game.path, headers={"If-None-Match": tag}).json
    assert (reminded["version"], bool(reminded["reminded_at"]), noted(club.service)) == (0, True, [])
    assert game.send(0, BID).json["reminded_at"] is None
    late(club.service)
    club.deliver()
    assert receiver.notices() == [("reminder", "Ann"), ("reminder", "Bob")]


def test_a_reminder_is_dropped_if_the_game_has_moved_on(club, receiver):
    game = start(club, REMIND)
    club.hook(receiver.url)
    late(club.service)
    game.send(0, BID)
    club.deliver()
    assert receiver.notices() == [("turn", "Bob")]


def test_a_deadline_outlasts_a_worker_that_fails_at_it(club, monkeypatch):
    game = start(club, REMIND)
    with monkeypatch.context() as patch:
        patch.setattr(webhooks, "tell_of_lateness", lambda *_: 1 / 0)
        late(club.service)
    assert game.read()["reminded_at"] is None
    let_the_times_come(club.service)
    late(club.service)
    assert game.read()["reminded_at"]


@pytest.mark.parametrize("change", [{"status": "abandoned"}, {"status": "finished"}, {"deadline": None}])
def test_a_game_that_waits_for_nobody_is_forgotten(club, change):
    game = start(club, BOT)
    work(club.service)
    assert club.patch(game.path, change, token=game.host).json["due_at"] is None
    late(club.service)
    assert (stand_ins(game), noted(club.service)) == ([None, None], [])


def test_a_deadline_is_restored_passes_in_the_archive_and_is_deleted(backend, tmp_path):
    club = Club(backend, archive_url=tmp_path.as_uri())
    game = start(club, BOT)
    file = backup_of(club.service)
    wipe(club.service)
    game.api = club = Club(backend, archive_url=tmp_path.as_uri())
    restore(club.service, file)
    archive(club.service, game)
    late(club.service)
    work(club.service)
    assert (game.read()["version"], stand_ins(game), len(noted(club.service))) == (1, ["greedy", None], 1)
    club.delete(game.path, token=game.host)
    assert not [key for key in all_keys(club.service) if "deadlines" in key]


def test_a_lobby_hands_its_deadline_on_and_a_fork_has_only_its_own(club):
    lobby = club.post("/v1/lobbies", {"size": 2, "bots": ["random"], "deadline": BOT}, key=KEY).json
    person = club.post("/v1/people", {"name": "Ann"}, key=KEY).json["token"]
    path = "/v1/games/" + club.post(f"/v1/lobbies/{lobby['id']}/members", token=person).json["game"]
    assert lobby["deadline"] == club.get(path).json["deadline"] == BOT
    forks = [club.post(f"{path}/forks", body, key=KEY).json["deadline"] for body in ({}, {"deadline": REMIND})]
    assert forks == [None, REMIND]


@pytest.mark.parametrize(
    ("deadline", "code"),
    [
        (BOT | {"seconds": 0}, "invalid_request"),
        (BOT | {"seconds": 10**9}, "invalid_request"),
        (BOT | {"then": "forfeit"}, "invalid_request"),
        ({"seconds": 5}, "invalid_request"),
        (REMIND | {"bot": "random"}, "invalid_request"),
        (BOT | {"bot": "mine.py:Bot"}, "unknown_bot"),
    ],
)
def test_a_bad_deadline_is_refused_everywhere(club, deadline, code):
    body = {"deadline": deadline}
    assert problem(club.post("/v1/games", body | {"players": ["Ann", "Bob"]}, key=KEY)) == (422, code)
    assert problem(club.post("/v1/lobbies", body | {"size": 2}, key=KEY)) == (422, code)
    assert problem(club.patch(club.game().path, body, key=KEY)) == (422, code)
