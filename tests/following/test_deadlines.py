from datetime import datetime, timedelta

import pytest

from tests.api.caller import Table, problem
from tests.archive.helpers import archive
from tests.archive.test_admin import backup_of, wipe
from tests.following.club import KEY, Club
from tests.service.hosting import PASS, all_keys, work
from wight import Client
from wight_service.actions import deadlines, webhooks
from wight_service.admin.backup import restore
from wight_service.model.hosted_game import HostedGame
from wight_service.store.keys import Key

HOUR = 3600
REMIND, BOT = {"seconds": HOUR, "then": "remind"}, {"seconds": HOUR, "then": "bot"}
BID = {"type": "bid", "amount": 5}


def start(club, deadline):
    created = club.post("/v1/games", {"players": ["Ann", "Bob"], "deadline": deadline}, key=KEY)
    assert created.status_code == 201, created.json
    return Table(club, created.json)


def noted(service):
    client = service.database.client
    return [game for each in service.database.partitions for game in client.zrange(each.name(Key.deadlines), 0, -1)]


def let_the_times_come(service):
    for partition in service.database.partitions:
        for game in service.database.client.zrange(key := partition.name(Key.deadlines), 0, -1):
            service.database.client.zadd(key, {game: 1})


@pytest.fixture
def late(monkeypatch):
    """Lets the workers see the games an hour from now. The bots have not moved yet."""

    def pass_an_hour(service):
        work(service, "games")
        let_the_times_come(service)
        later = deadlines.now_ms() + HOUR * 1000
        with monkeypatch.context() as patch:
            patch.setattr(deadlines, "now_ms", lambda: later)
            deadlines.enforce(service)

    return pass_an_hour


def stand_ins(game):
    return [seat["stand_in"] for seat in game.read()["seats"]]


def test_a_turn_is_due_after_the_latest_entry_and_nothing_happens_before(club):
    game = start(club, REMIND)
    moved = game.send(0, BID).json
    at = game.read("/log")["entries"][1]["at"]
    assert datetime.fromisoformat(moved["due_at"]) - datetime.fromisoformat(at) == timedelta(hours=1)
    work(club.service)
    let_the_times_come(club.service)
    deadlines.enforce(club.service)
    assert (game.read()["deadline"], game.read()["reminded_at"], len(noted(club.service))) == (REMIND, None, 1)
    assert not club.service.deadlines.take(club.service.database.partition(game.id))


def test_a_game_without_a_deadline_leaves_no_trace(club):
    game = club.game(to=2)
    work(club.service)
    assert (game.read()["deadline"], game.read()["due_at"], noted(club.service)) == (None, None, [])


def test_each_late_decision_gets_one_reminder(club, receiver, late):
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


def test_a_stand_in_plays_until_its_player_returns(club, late):
    game = start(club, BOT)
    late(club.service)
    assert (stand_ins(game), game.read()["due_at"]) == (["greedy", None], None)
    work(club.service)
    game.send(1, PASS, game.seats["Bob"])
    work(club.service)
    assert [entry["by"] for entry in game.read("/log")["entries"][1:4]] == ["bot", "seat", "bot"]
    assert club.patch(f"{game.path}/seats/0", {"stand_in": None}, token=game.seats["Ann"]).json["stand_in"] is None
    version = game.read()["version"]
    game.send(version, BID, game.seats["Bob"])
    work(club.service)
    assert (game.read()["version"], game.read()["state"]["to_act"]["player"]) == (version + 1, "Ann")


RETURNS = {
    "move": lambda game: game.send(0, BID, game.seats["Ann"]),
    "new holder": lambda game: game.api.post(f"{game.path}/seats/0/tokens", token=game.host),
    "no bot": lambda game: game.api.patch(f"{game.path}/seats/0", {"bot": None}, token=game.host),
    "no deadline": lambda game: game.api.patch(game.path, {"deadline": None}, token=game.host),
    "reminders": lambda game: game.api.patch(game.path, {"deadline": REMIND}, token=game.host),
}


@pytest.mark.parametrize("way", RETURNS)
def test_a_stand_in_leaves(club, late, way):
    game = start(club, BOT | {"bot": "random"})
    late(club.service)
    assert stand_ins(game) == ["random", None]
    assert RETURNS[way](game).status_code < 300
    assert stand_ins(game) == [None, None]


def test_a_player_undoes_the_stand_ins_move_and_has_their_full_time(club, late):
    game = start(club, BOT)
    first_due = game.read()["due_at"]
    late(club.service)
    back = club.patch(f"{game.path}/seats/0", {"stand_in": None}, token=game.seats["Ann"])
    assert (back.status_code, game.read()["due_at"] > first_due) == (200, True)
    late(club.service)
    work(club.service)
    club.post(f"{game.path}/rewinds", {"version": 1, "to": 0}, token=game.seats["Ann"])
    work(club.service)
    assert (game.read()["version"], stand_ins(game)) == (2, [None, None])


def test_a_move_at_the_last_moment_seats_no_stand_in(club, late, monkeypatch):
    game, overdue = start(club, BOT), HostedGame.overdue

    def overtaken(hosted):
        monkeypatch.setattr(HostedGame, "overdue", overdue)
        monkeypatch.setattr(deadlines, "now_ms", lambda: 0)
        game.send(0, BID, game.seats["Ann"])
        return overdue(hosted)

    monkeypatch.setattr(HostedGame, "overdue", overtaken)
    late(club.service)
    assert (game.read()["version"], stand_ins(game), len(noted(club.service))) == (1, [None, None], 1)


def test_a_deadline_outlasts_a_worker_that_fails_at_it(club, late, monkeypatch):
    game = start(club, REMIND)
    with monkeypatch.context() as patch:
        patch.setattr(webhooks, "remind", lambda *_: 1 / 0)
        late(club.service)
    assert game.read()["reminded_at"] is None
    late(club.service)
    assert game.read()["reminded_at"]


@pytest.mark.parametrize("change", [{"status": "abandoned"}, {"status": "finished"}, {"deadline": None}])
def test_a_game_that_waits_for_nobody_is_forgotten(club, late, change):
    game = start(club, BOT)
    work(club.service)
    assert club.patch(game.path, change, token=game.host).json["due_at"] is None
    late(club.service)
    assert (stand_ins(game), noted(club.service)) == ([None, None], [])


def test_a_deadline_is_restored_passes_in_the_archive_and_is_deleted(backend, late, tmp_path):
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


def test_nobody_seats_a_stand_in_by_hand(club):
    game = start(club, BOT)
    refused = club.patch(f"{game.path}/seats/0", {"stand_in": "greedy"}, token=game.seats["Ann"])
    assert problem(refused) == (422, "invalid_request")


def test_a_real_worker_seats_the_stand_in(server_url):
    with Client(server_url) as client:
        game = client.create_game(["Ann", "Bob"], deadline={"seconds": 1, "then": "bot"})
        moved = next(each for each in client.watch(game["id"], timeout=120) if each["version"])
        client.with_token(game["tokens"]["host"]).delete_game(game["id"])
    assert moved["seats"][0]["stand_in"] == "greedy"
