"""Each limit, just under and just over. The body's is in test_bad_input.py, and memory's in the store's tests."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.caller import problem
from tests.harness.processes import eventually
from tests.recordings import recording_path
from tests.service.hosting import FIRST_RUN, work
from wight_api.scheduling.admission import Admissions
from wight_service.store.server import rates

SETUP = {"players": ["Ann", "Bob"]}
BATCH = {"games": 2, "bots": ["random", "random"]}
FILE = recording_path("worked-example").read_bytes()


def statuses(*responses):
    return [response.status_code for response in responses]


def test_the_defaults_never_slow_a_script_on_loopback(api_with):
    api = api_with(rate_creations=1)
    assert statuses(*(api.post("/v1/games", SETUP) for _ in range(3))) == [201] * 3
    assert api.get("/v1/limits").json["rate_creations"] is None


def test_the_limits_in_force_are_published(api_with):
    limits = api_with(host="0.0.0.0", rate_jobs=0, max_entries=77).get("/v1/limits").json
    assert [limits[name] for name in ("max_entries", "rate_creations", "rate_jobs", "game_ttl_seconds")] == [
        77,
        30,
        None,
        None,
    ]


def test_a_rate_is_shared_by_all_replicas_and_is_per_caller(api_with):
    one, two = (api_with(rate_limits="on", rate_creations=2) for _ in range(2))
    assert statuses(one.post("/v1/games", SETUP), two.post("/v1/games", SETUP)) == [201, 201]
    over = one.post("/v1/games", SETUP)
    assert problem(over) == (429, "rate_limited")
    assert 1 <= int(over.headers["Retry-After"]) <= 60
    assert two.post("/v1/games", SETUP, address="203.0.113.9").status_code == 201


def test_a_rate_starts_afresh_with_the_next_window(api_with, monkeypatch):
    monkeypatch.setattr(rates, "WINDOW_SECONDS", 1)
    api = api_with(rate_limits="on", rate_creations=1)
    eventually(lambda: api.post("/v1/games", SETUP).status_code == 429)
    eventually(lambda: api.post("/v1/games", SETUP).status_code == 201)


def test_commands_and_jobs_have_rates_of_their_own(api_with):
    api = api_with(rate_limits="on", rate_commands=5, rate_jobs=1)
    game = api.game(to=5)
    assert problem(game.send(5, game.lines[6]["command"])) == (429, "rate_limited")
    job = {"type": "best_run", "corporation": "IOW"}
    assert statuses(*(api.post(f"{game.path}/jobs", job) for _ in range(2))) == [202, 429]


@pytest.mark.parametrize(
    ("proxies", "second", "status"),
    [
        (0, "198.51.100.2", 429),
        (1, "198.51.100.2", 201),
        (1, "198.51.100.2, 2001:db8::1", 429),
        (1, "2001:db8::2", 429),
        (1, "2001:db8:0:1::1", 201),
    ],
)
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(api_with, proxies, second, status):
    api = api_with(rate_limits="on", rate_creations=1, trusted_proxies=proxies)
    answers = (api.post("/v1/games", SETUP, headers={"X-Forwarded-For": each}) for each in ("2001:db8::1", second))
    assert statuses(*answers) == [201, status]


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [("192.0.2.1:4711", "192.0.2.1:80", "192.0.2.2:4711"), ("[2001:db8::1]:4711", "2001:db8::1", "[2001:db8:1::1]")],
)
def test_the_port_of_a_forwarded_address_is_ignored(api_with, first, same, other):
    api = api_with(rate_limits="on", rate_creations=1, trusted_proxies=1)
    answers = (api.post("/v1/games", SETUP, headers={"X-Forwarded-For": each}) for each in (first, same, other))
    assert statuses(*answers) == [201, 429, 201]


def test_a_log_takes_as_many_entries_as_the_limit(api_with):
    game = api_with(max_entries=4).game(to=3)
    assert problem(game.send(3, game.lines[4]["command"])) == (409, "log_full")
    assert game.send(2, game.lines[3]["command"], game.seats["S1"]).status_code == 200


def test_a_full_log_takes_a_rewind_and_then_as_many_entries_again(api_with):
    game = api_with(max_entries=4).game(to=3)

    def rewind(version):
        return game.api.post(f"{game.path}/rewinds", {"version": version, "to": 0}, token=game.host)

    assert rewind(3).status_code == 201
    assert [game.send(3 + n, game.lines[n]["command"]).status_code for n in (1, 2, 3)] == [201] * 3
    assert [problem(game.send(7, game.lines[4]["command"])), problem(rewind(7))] == [(409, "log_full")] * 2
    assert game.api.post(f"{game.path}/forks", {"at": 3}).status_code == 201


@pytest.mark.parametrize(
    ("setting", "enough", "code"),
    [("max_entries", 52, "too_many_actions"), ("max_import_bytes", len(FILE), "file_too_large")],
)
def test_an_import_may_reach_each_limit_and_not_pass_it(api_with, setting, enough, code):
    assert api_with(**{setting: enough}).post("/v1/imports", data=FILE).status_code == 201
    assert problem(api_with(**{setting: enough - 1}).post("/v1/imports", data=FILE)) == (413, code)


def test_a_process_holds_as_many_waiters_as_the_limit_and_lets_them_go_when_it_stops(api_with):
    api = api_with(max_waiters=2, max_wait_seconds=200)
    poll = f"{api.game().path}?after=0&wait=200"
    with ThreadPoolExecutor() as pool:
        held = [pool.submit(api.get, poll) for _ in range(2)]
        eventually(lambda: api.service.changes.waiting == 2)
        refused = api.get(poll)
        api.app.extensions["drain"]()
        assert statuses(*(each.result(60) for each in held)) == [200, 200]
    assert problem(refused) == (429, "too_many_waiters")
    assert problem(api.get("/readyz")) == (503, "shutting_down")


def test_a_game_has_as_many_open_jobs_as_the_limit(api_with):
    api = api_with(max_open_jobs=2)
    game = api.game(to=FIRST_RUN)

    def ask(version):
        return api.post(f"{game.path}/jobs", {"type": "nationalisation", "version": version})

    assert statuses(ask(40), ask(41), ask(41)) == [202] * 3
    assert problem(ask(42)) == (429, "too_many_jobs")
    work(api.service)
    assert ask(42).status_code == 202


def test_batches_are_limited_in_size_and_in_number(api_with):
    api = api_with(max_batch_games=2, max_open_batches=1)
    assert problem(api.post("/v1/batches", BATCH | {"games": 3})) == (422, "batch_too_large")
    assert api.post("/v1/batches", BATCH).status_code == 202
    assert problem(api.post("/v1/batches", BATCH)) == (429, "too_many_batches")


def test_a_full_store_refuses_new_games_and_lets_others_go_on(api, api_with, redis_server):
    game = api.game()
    redis_server.client.config_set("maxmemory", 1000)
    assert problem(api_with().post("/v1/games", SETUP)) == (503, "store_full")
    assert problem(api_with().post(f"{game.path}/messages", {"text": "Hi"}, token=game.host)) == (503, "store_full")
    game.play_to(3)


@pytest.mark.parametrize(
    ("settings", "cap"),
    [
        ({}, None),
        ({"rate_limits": "on"}, 250),
        ({"rate_limits": "on", "max_waiters": 10}, 5),
        ({"rate_limits": "on", "max_waiters_per_caller": 0}, None),
    ],
)
def test_waiters_are_capped_by_caller_where_rates_apply(api_with, settings, cap):
    assert api_with(**settings).get("/v1/limits").json["max_waiters_per_caller"] == cap


def test_a_caller_with_too_many_requests_queued_is_turned_away(api_with, monkeypatch):
    api = api_with(rate_limits="on")
    assert api.get("/v1/limits").status_code == 200
    monkeypatch.setattr(Admissions, "MOST_QUEUED", -Admissions.EACH)
    assert problem(api.post("/v1/games", SETUP)) == (429, "rate_limited")
