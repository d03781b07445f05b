import time
from datetime import datetime, timedelta

import pytest

from tests.api.caller import Table, problem
from tests.archive.helpers import archive
from tests.archive.test_admin import backup_of, wipe
from tests.following.club import KEY, Club
from tests.harness.service import RunningService
from tests.service.hosting import PASS, all_keys, work
from wight import Client
from wight_api import app
from wight_service.actions import deadlines, webhooks
from wight_service.admin.backup import restore
from wight_service.admin.verify import verify
from wight_service.model.deadlines import Uptime
from wight_service.model.hosted_game import HostedGame
from wight_service.model.stamps import now_ms
from wight_service.store.deadlines.deadlines import HOME
from wight_service.store.keys import Key

HOUR = 3600
REMIND, BOT = {"seconds": HOUR, "then": "remind"}, {"seconds": HOUR, "then": "bot"}
BID = {"type": "bid", "amount": 5}


def start(club, deadline, opened=("Ann", "Bob"), **more):
    created = club.post("/v1/games", {"players": ["Ann", "Bob"], "deadline": deadline, **more}, key=KEY)
    assert created.status_code == 201, created.json
    game = Table(club, created.json)
    for player in opened:
        club.get(game.path, token=game.seats[player])
    return game


def noted(service):
    client = service.database.client
    return [game for each in service.database.partitions for game in client.zrange(each.name(Key.deadlines), 0, -1)]


def let_the_times_come(service):
    for partition in service.database.partitions:
        for game in service.database.client.zrange(key := partition.name(Key.deadlines), 0, -1):
            service.database.client.zadd(key, {game: 1})


def serve_until(service, seconds, outage=()):
    """As if there had been service until so many seconds from now, but for an outage."""
    until, *times = (now_ms() + each * 1000 for each in (seconds, *outage))
    beats = {"api": until, "worker": until, "outages": " ".join(map(str, times))}
    service.database.client.hset(HOME.name(Key.uptime), mapping=beats)


def late(service, seconds=HOUR, outage=()):
    """Lets the workers see the games an hour from now. The bots have not moved yet."""
    work(service, "games")
    serve_until(service, seconds, outage)
    deadlines.enforce(service)


def seconds_left(game):
    return datetime.fromisoformat(game.read()["due_at"]).timestamp() - now_ms() / 1000


def stand_ins(game):
    return [seat["stand_in"] for seat in game.read()["seats"]]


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


def test_a_stand_in_plays_until_its_player_returns(club):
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
def test_a_stand_in_leaves(club, way):
    game = start(club, BOT | {"bot": "random"})
    late(club.service)
    assert stand_ins(game) == ["random", None]
    assert RETURNS[way](game).status_code < 300
    assert stand_ins(game) == [None, None]


def test_a_player_undoes_the_stand_ins_move_and_has_their_full_time(club):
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


def test_a_move_at_the_last_moment_seats_no_stand_in(club, monkeypatch):
    game, overdue = start(club, BOT), HostedGame.overdue

    def overtaken(hosted, uptime):
        serve_until(club.service, 0)
        game.send(0, BID, game.seats["Ann"])
        return overdue(hosted, uptime)

    monkeypatch.setattr(HostedGame, "overdue", overtaken)
    late(club.service)
    assert (game.read()["version"], stand_ins(game), len(noted(club.service))) == (1, [None, None], 1)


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


def test_nobody_seats_a_stand_in_by_hand(club):
    game = start(club, BOT)
    refused = club.patch(f"{game.path}/seats/0", {"stand_in": "greedy"}, token=game.seats["Ann"])
    assert problem(refused) == (422, "invalid_request")


def test_no_clock_runs_for_a_seat_that_nobody_has_opened(club):
    game = start(club, BOT, opened=["Bob"])
    club.get(game.path, token=game.host)
    late(club.service)
    assert (game.read()["due_at"], stand_ins(game), noted(club.service)) == (None, [None, None], [])


@pytest.mark.parametrize("when", ["at the start", "later"])
def test_a_seat_that_a_key_gives_to_its_person_is_not_opened_by_that(club, when):
    ann = club.post("/v1/people", {"name": "Ann"}, key=KEY).json
    if when == "later":
        game = start(club, BOT)
        club.put(f"{game.path}/seats/0/holder", {"person": ann["id"]}, key=KEY)
    else:
        game = start(club, BOT, opened=["Bob"], people={"Ann": ann["id"]})
    assert (game.read()["due_at"], bool(club.get(game.path, token=ann["token"]).json["due_at"])) == (None, True)


def test_an_app_that_another_server_runs_counts_its_time_too(redis_url, monkeypatch):
    started = []
    monkeypatch.setenv("WIGHT_REDIS_URL", redis_url)
    monkeypatch.setattr(app, "start_beating", lambda _, role: started.append(role))
    client = app.create_app().test_client()
    assert ([client.get("/healthz").status_code for _ in range(2)], started) == ([200, 200], ["api"])


OPENINGS = {
    "read": lambda game: game.api.get(game.path, token=game.seats["Ann"]),
    "rename": lambda game: game.api.patch(f"{game.path}/seats/0", {"display_name": "A"}, token=game.seats["Ann"]),
    "claim": lambda game: game.api.person(game),
    "own new token": lambda game: game.api.post(f"{game.path}/seats/0/tokens", token=game.seats["Ann"]),
    "the host's move": lambda game: (game.send(0, BID, game.host), game.send(1, BID | {"amount": 10}, game.host)),
}


@pytest.mark.parametrize("way", OPENINGS)
def test_a_seat_has_its_full_time_from_when_it_is_opened(club, way):
    game, opened_at = start(club, BOT, opened=()), now_ms()
    OPENINGS[way](game)
    assert datetime.fromisoformat(game.read()["due_at"]).timestamp() >= opened_at / 1000 + HOUR
    late(club.service)
    assert stand_ins(game) == ["greedy", None]


def test_a_link_that_the_host_has_replaced_is_unopened_again(club):
    game = start(club, BOT)
    token = club.post(f"{game.path}/seats/0/tokens", token=game.host).json["token"]
    assert (game.read()["due_at"], bool(club.get(game.path, token=token).json["due_at"])) == (None, True)


def test_the_game_waits_for_its_last_person_until_another_returns(club):
    game = start(club, BOT)
    for _ in range(3):
        late(club.service)
        work(club.service)
    assert (game.read()["version"], stand_ins(game), bool(game.read()["reminded_at"])) == (1, ["greedy", None], True)
    club.patch(f"{game.path}/seats/0", {"stand_in": None}, token=game.seats["Ann"])
    late(club.service)
    assert stand_ins(game) == [None, "greedy"]


def test_stand_ins_leave_when_the_last_person_is_replaced_by_a_bot(club):
    game = start(club, BOT)
    late(club.service)
    club.patch(f"{game.path}/seats/1", {"bot": "random"}, token=game.host)
    late(club.service)
    work(club.service)
    assert (game.read()["version"], stand_ins(game)) == (0, [None, None])


def test_a_player_and_the_key_are_told_of_a_stand_in(club, receiver):
    game = start(club, BOT)
    ann, bob = club.person(game), club.person(game, 1)
    for name, token in {"ann": ann, "bob": bob, "key": None}.items():
        club.hook(f"{receiver.url}/{name}", token, format="discord" if name == "ann" else "json")
    cursor = club.now(token=ann)
    late(club.service)
    work(club.service)  # the turn has passed on before anything is sent
    told = {each.path: each.json for each in receiver.received if each.json.get("type") != "turn"}
    assert (told.keys(), told["/key"]["type"], told["/key"]["data"]["player"]) == ({"/ann", "/key"}, "stand_in", "Ann")
    assert told["/ann"]["content"].startswith("Ann has missed a deadline in a game of 1860, and a bot plays")
    assert [each["stand_ins"] for each in club.changes(cursor, token=ann).json["changes"]] == [["Ann"], ["Ann"]]
    assert club.get("/v1/me/games", token=ann).json["games"][0]["stand_ins"] == ["Ann"]


def test_a_summary_from_before_stand_ins_were_listed_is_sound(club, monkeypatch):
    game = start(club, BOT)
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(HostedGame, "late_players", [])
        late(club.service)
        work(club.service)
    assert (stand_ins(game), verify(club.service, game.id)) == (["greedy", None], [])


def test_a_worker_that_dies_after_seating_a_stand_in_loses_no_notice(club, receiver, monkeypatch):
    game, tell = start(club, BOT), webhooks.tell_of_lateness
    club.hook(receiver.url, events=["stand_in"])
    monkeypatch.setattr(webhooks, "tell_of_lateness", lambda *given: tell(*given) if len(given) == 3 else 1 / 0)
    late(club.service)
    club.pass_time()
    club.deliver()
    assert (stand_ins(game), receiver.notices()) == (["greedy", None], [("stand_in", "Ann")])


@pytest.mark.parametrize(
    ("outages", "due"),
    [
        pytest.param([(0, 900), (1700, 1800)], 1600, id="before and after the turn"),
        pytest.param([(900, 1100)], 1700, id="at its start"),
        pytest.param([(1100, 1200), (1650, 1700)], 1760, id="within the time that the first gave"),
        pytest.param([(1599, 5000)], 5060, id="with a second left"),
    ],
)
def test_outages_move_the_end_of_ten_minutes_from_second_1000(outages, due):
    uptime = Uptime(0, [(began * 1000, ended * 1000) for began, ended in outages])
    assert uptime.after(1_000_000, 600_000) == due * 1000


def test_an_outage_is_given_back_once(club):
    game, outage = start(club, BOT), (600, 2 * HOUR)
    late(club.service, 2 * HOUR, outage)
    assert (stand_ins(game), seconds_left(game)) == ([None, None], pytest.approx(3 * HOUR - 600, abs=30))
    late(club.service, 3 * HOUR - 600, outage)
    assert stand_ins(game) == ["greedy", None]


def test_there_is_service_only_while_both_roles_beat(club):
    store, client, key = club.service.deadlines, club.service.database.client, HOME.name(Key.uptime)
    store.beat("worker")
    assert store.uptime() == Uptime(0, [])
    store.beat("api")
    assert store.uptime().outages == [(0, store.uptime().until)]
    many = " ".join(f"{each * 10**9} {each * 10**9 + 1}" for each in range(700)) + " "
    client.hset(key, mapping={"api": 10**12, "outages": many})
    store.beat("api")
    first, *between, last = store.uptime().outages
    assert (first, len(between), last) == ((0, 10**9 + 1), 698, (10**12, store.uptime().until))


def test_the_time_since_a_backup_counts_against_nobody(club):
    game = start(club, BOT)
    file = backup_of(club.service)
    wipe(club.service)
    serve_until(club.service, 2 * HOUR)  # the service ran on, with its empty store
    restore(club.service, file)
    work(club.service)
    deadlines.enforce(club.service)
    assert (stand_ins(game), club.service.deadlines.uptime()) == ([None, None], Uptime(0, []))


@pytest.mark.slow
def test_a_server_that_was_down_through_a_deadline_gives_the_time_back(tmp_path):
    with RunningService(tmp_path) as service, Client(service.url) as client:
        game = client.create_game(["Ann", "Bob"], deadline={"seconds": 8, "then": "bot"})
        due_at = client.with_token(game["tokens"]["seats"]["Ann"]).game(game["id"])["due_at"]
    time.sleep(max(0, datetime.fromisoformat(due_at).timestamp() - time.time()))
    restarted_at = time.time()
    with RunningService(tmp_path) as service, Client(service.url) as client:
        next(each for each in client.watch(game["id"], timeout=120) if each["version"])
        moved_at = list(client.log(game["id"]))[1]["at"]
    assert datetime.fromisoformat(moved_at).timestamp() - restarted_at > 8


def test_a_real_worker_seats_the_stand_in(server_url):
    with Client(server_url) as client:
        game = client.create_game(["Ann", "Bob"], deadline={"seconds": 1, "then": "bot"})
        client.with_token(game["tokens"]["seats"]["Ann"]).game(game["id"])
        moved = next(each for each in client.watch(game["id"], timeout=120) if each["version"])
        client.with_token(game["tokens"]["host"]).delete_game(game["id"])
    assert moved["seats"][0]["stand_in"] == "greedy"
