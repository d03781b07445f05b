from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.caller import Table, problem
from tests.harness.processes import eventually
from tests.recordings import recording
from tests.service.hosting import FIRST_RUN, PASS, replayed, work

BID = {"type": "bid", "amount": 10}
ROUTE = {"train": "2+1", "path": ["I3-0", "J4-0"]}


def test_a_new_game_comes_with_its_state_its_offers_and_this_once_its_tokens(api):
    response = api.post("/v1/games", {"players": ["Ann", "Bob"], "options": ["two_player_map"]})
    game = response.json
    assert (response.status_code, game["version"], game["status"]) == (201, 0, "active")
    assert list(game["tokens"]["seats"]) == ["Ann", "Bob"]
    assert api.get(response.headers["Location"]).json == {key: game[key] for key in game.keys() - {"tokens", "you"}}


def test_names_in_any_script_work(api):
    names = ["Zoë", "张伟", "مريم", "🚂 <b>"]
    game = Table(api, api.post("/v1/games", {"players": names}).json)
    assert game.send(0, BID, game.seats["Zoë"]).json["state"]["to_act"]["player"] == "张伟"
    work(api.service)
    assert [found["players"] for found in api.get("/v1/games?to_act=张伟").json["games"]] == [names]


def test_a_whole_game_is_played_to_its_recorded_scores(api):
    game = api.game("random-0009", to=520)
    ended = game.read()
    assert (ended["status"], ended["legal"]) == ("finished", [])
    assert ended["state"]["result"]["scores"] == recording("random-0009")[-1]["state"]["result"]["scores"]
    assert problem(game.send(520, PASS, game.seats["Player 1"])) == (422, "game_over")
    assert problem(api.patch(game.path, {"status": "abandoned"}, token=game.host)) == (422, "game_over")


def test_a_retry_is_answered_200_with_the_first_answer(api, api_with):
    game = api.game()
    first = game.send(0, BID, game.seats["S2"])
    game.play_to(9)
    game.api = api_with()
    again = game.send(0, BID, game.seats["S2"])
    assert (first.status_code, again.status_code) == (201, 200)
    assert again.json == first.json


def test_the_checks_come_in_the_order_shape_token_version_turn_rules(api):
    game, too_high = api.game(to=1), {"type": "bid", "amount": 5000}
    assert problem(game.send(7, {"type": "bid"}, "guess")) == (422, "invalid_request")
    assert problem(api.post(f"{game.path}/commands", {"version": 7, "command": too_high})) == (401, "token_required")
    assert problem(game.send(7, too_high, "guess")) == (401, "unknown_token")
    stale = game.send(7, too_high, game.seats["S1"])
    assert (problem(stale), stale.json["version"]) == ((409, "stale_version"), 1)
    assert problem(game.send(1, too_high, game.seats["S1"])) == (403, "not_your_turn")
    assert problem(game.send(1, too_high, game.seats["S3"])) == (422, "bid_too_high")
    assert game.read()["version"] == 1


def test_the_past_can_be_read_and_the_future_cannot(api):
    game = api.game(to=9)
    assert game.read("?version=4")["state"] == replayed("worked-example", 4).view()
    assert problem(api.get(f"{game.path}?version=10")) == (404, "not_found")


def test_hints_come_on_request_one_for_each_offer(api):
    game = api.game(to=4)
    assert "hints" not in game.read()
    hinted = game.read("?hints=true")
    assert len(hinted["hints"]) == len(hinted["legal"]) == 12


@pytest.mark.parametrize("query", ["", "?hints=true", "?after=1", "?version=1"])
def test_an_unchanged_game_is_answered_304(api, query):
    game = api.game(to=1)
    tag = api.get(game.path + query, token=game.host).headers["ETag"]
    for held in (tag, f'"other", W/{tag}'):
        response = api.get(game.path + query, token=game.host, headers={"If-None-Match": held})
        assert (response.status_code, response.data, response.headers["ETag"]) == (304, b"", tag)


def test_the_etag_changes_with_the_log_the_record_the_token_and_the_hints(api):
    game = api.game()
    held = {"If-None-Match": api.get(game.path).headers["ETag"]}
    assert api.get(game.path, token=game.host, headers=held).status_code == 200
    assert api.get(f"{game.path}?hints=true", headers=held).status_code == 200
    api.patch(f"{game.path}/seats/0", {"display_name": "Sam"}, token=game.host)
    renamed = api.get(game.path, headers=held)
    assert renamed.status_code == 200
    game.play_to(1)
    assert api.get(game.path, headers={"If-None-Match": renamed.headers["ETag"]}).status_code == 200


@pytest.mark.parametrize(
    ("change", "version", "status"),
    [
        (lambda game: game.play_to(1), 1, "active"),
        (lambda game: game.api.patch(game.path, {"status": "abandoned"}, token=game.host), 0, "abandoned"),
    ],
)
def test_a_long_poll_is_held_until_there_is_news(api, api_with, change, version, status):
    game, other = api.game(), api_with(max_wait_seconds=200)
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(other.get, f"{game.path}?after=0&wait=200")
        eventually(lambda: other.service.changes.waiting)
        change(game)
        assert [poll.result(60).json[key] for key in ("version", "status")] == [version, status]


def test_a_long_poll_answers_at_once_if_it_is_behind_and_unchanged_when_the_time_is_up(api):
    game = api.game(to=2)
    assert game.read("?after=1&wait=3600")["version"] == game.read("?after=2&wait=0.05")["version"] == 2


def test_the_log_comes_in_pages(api):
    game = api.game(to=4)
    first, last = game.read("/log?limit=3"), game.read("/log?after=2&limit=2")
    entries = first["entries"] + last["entries"]
    assert (first["next"], last["next"]) == (2, None)
    assert [(entry["version"], entry["kind"], entry["parent"]) for entry in entries[:2]] == [
        (0, "created", None),
        (1, "command", 0),
    ]
    assert [(entry["player"], entry["command"]) for entry in entries[1:]] == [
        (line["player"], line["command"]) for line in game.lines[1:5]
    ]


def test_a_preview_shows_what_would_happen_and_stores_nothing(api):
    game = api.game(to=1)
    commands = [line["command"] for line in game.lines[2:6]]
    preview = api.post(f"{game.path}/previews", {"version": 1, "commands": commands}).json
    assert preview["state"] == replayed("worked-example", 5).view()
    assert "corporation_started" in [event["type"] for event in preview["events"]]
    refused = api.post(f"{game.path}/previews", {"version": 1, "commands": [PASS, BID]})
    assert (problem(refused), refused.json["command"]) == ((422, "bid_too_low"), 1)
    assert game.read()["state"] == replayed("worked-example", 1).view()


def test_a_quote_prices_routes_and_names_their_problems(api):
    game = api.game(to=FIRST_RUN)

    def quote(routes, version=FIRST_RUN):
        return api.post(f"{game.path}/quotes", {"version": version, "routes": routes})

    assert [quote([ROUTE]).json[key] for key in ("revenue", "problems")] == [50, []]
    assert quote([ROUTE | {"path": ["I3-0"]}]).json["problems"][0]["route"] == 0
    assert problem(quote([ROUTE], version=3)) == (422, "wrong_step")


def test_a_best_run_is_polled_to_its_result_and_its_routes_are_a_command(api):
    game = api.game(to=FIRST_RUN)
    asked = api.post(f"{game.path}/jobs", {"type": "best_run"})
    same = api.post(f"{game.path}/jobs", {"type": "best_run", "goal": "revenue", "corporation": "IOW"})
    assert (asked.status_code, asked.json["status"], same.json["id"]) == (202, "queued", asked.json["id"])
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(api.get, asked.headers["Location"] + "?wait=30")
        eventually(lambda: api.service.changes.waiting)
        work(api.service)
    result = poll.result().json["result"]
    assert (result["revenue"], result["exact"]) == (50, True)
    assert game.send(FIRST_RUN, {"type": "run_routes", "routes": result["routes"]}).status_code == 201


def test_a_forecast_can_be_asked_of_a_past_version(api):
    game = api.game(to=51)
    asked = api.post(f"{game.path}/jobs", {"type": "nationalisation", "version": FIRST_RUN})
    work(api.service)
    assert api.get(asked.headers["Location"]).json["result"] == replayed("worked-example", FIRST_RUN).forecast()


@pytest.mark.parametrize(
    ("job", "code"),
    [
        ({"type": "best_run"}, "corporation_required"),
        ({"type": "best_run", "corporation": "GWR"}, "unknown_name"),
        ({"type": "nationalisation", "goal": "total"}, "invalid_request"),
    ],
)
def test_a_job_that_could_never_be_answered_is_refused_at_once(api, job, code):
    assert problem(api.post(f"{api.game().path}/jobs", job)) == (422, code)


def test_a_refused_command_is_counted_once(api_with):
    game = api_with(rate_limits="on", rate_commands=2).game()
    codes = [problem(game.send(7, {"type": "pass"}))[1] for _ in range(3)]
    assert codes == ["stale_version", "stale_version", "rate_limited"]
