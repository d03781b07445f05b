"""Time without service counts against nobody."""

import time
from datetime import datetime

import pytest

from tests.archive.test_admin import backup_of, wipe
from tests.following.clocks import BOT, HOUR, late, serve_until, stand_ins, start
from tests.harness.service import RunningService
from tests.service.hosting import work
from wight import Client
from wight_api import app
from wight_service.actions import deadlines
from wight_service.admin.backup import restore
from wight_service.model.deadlines import Uptime
from wight_service.model.stamps import now_ms
from wight_service.store.deadlines.deadlines import HOME
from wight_service.store.keys import Key


def seconds_left(game):
    return datetime.fromisoformat(game.read()["due_at"]).timestamp() - now_ms() / 1000


def test_an_app_that_another_server_runs_counts_its_time_too(redis_url, monkeypatch):
    started = []
    monkeypatch.setenv("WIGHT_REDIS_URL", redis_url)
    monkeypatch.setattr(app, "start_beating", lambda _, role: started.append(role))
    client = app.create_app().test_client()
    assert ([client.get("/healthz").status_code for _ in range(2)], started) == ([200, 200], ["api"])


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
