import io

import pytest

from tests.api.caller import Api, problem
from tests.harness.processes import eventually, free_port
from tests.harness.servers import DURABLE, RedisServer
from tests.service.hosting import PASS, Backend, all_keys
from wight_service.service import Service
from wight_service.settings import Settings

NO_GAME = "/v1/games/" + "0" * 32


@pytest.mark.parametrize(
    "data",
    [
        b"{",
        b"\xff\xfe",
        b'{"players": ["A", "B"]} x',
        b'{"players": [NaN]}',
        b"[" * 100_000,
        b'{"players": ["\\ud800", "B"]}',
    ],
    ids=["cut off", "not UTF-8", "more after it", "NaN", "deep", "lone surrogate"],
)
def test_a_body_that_is_not_json_is_unreadable(api, data):
    assert problem(api.post("/v1/games", data=data)) == (400, "unreadable_request")


@pytest.mark.parametrize(
    ("body", "code", "named"),
    [
        ([], "invalid_request", "body"),
        ({}, "invalid_request", "players"),
        ({"players": "Ann"}, "invalid_request", "players"),
        ({"players": ["Ann", 7]}, "invalid_request", "players.1"),
        ({"players": ["Ann", ""]}, "invalid_request", "players.1"),
        ({"players": ["Ann", "B" * 41]}, "invalid_request", "players.1"),
        ({"players": list("ABCDE")}, "invalid_request", "players"),
        ({"players": ["Ann"]}, "bad_players", "2"),
        ({"players": ["Ann", "Ann"]}, "bad_players", "Ann"),
        ({"players": ["Ann", "Bob\n"]}, "bad_players", "name"),
        ({"players": ["Ann", "Bob"], "options": ["magic"]}, "invalid_request", "options.0"),
        ({"players": ["Ann", "Bob"], "colour": "red"}, "invalid_request", "colour"),
        ({"players": ["Ann", "Bob"], "bots": {"Bob": 3}}, "invalid_request", "bots.Bob"),
        ({"players": ["Ann", "Bob"], "bots": {"Bob": "bot.py:Mine"}}, "unknown_bot", "bot.py:Mine"),
        ({"players": ["Ann", "Bob"], "bots": {"Cat": "random"}}, "invalid_request", "Cat"),
    ],
)
def test_a_bad_setup_is_refused_by_name_and_stores_nothing(api, body, code, named):
    response = api.post("/v1/games", body)
    assert problem(response) == (422, code)
    assert named in response.json["detail"]
    assert set(all_keys(api.service)) <= {"wight:meta"}


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"command": PASS}, "version"),
        ({"version": True, "command": PASS}, "version"),
        ({"version": "0", "command": PASS}, "version"),
        ({"version": -1, "command": PASS}, "version"),
        ({"version": 10**30, "command": PASS}, "version"),
        ({"version": 0, "command": None}, "command"),
        ({"version": 0, "command": {"type": "cheat"}}, "command.type"),
        ({"version": 0, "command": {"type": "bid", "amount": 1e300}}, "command.amount"),
        ({"version": 0, "command": {"type": "bid", "amount": 10.5}}, "command.amount"),
        (
            {"version": 0, "command": {"type": "run_routes", "routes": [{"train": "2+1", "path": [[]]}]}},
            "command.routes.0.path.0",
        ),
    ],
)
def test_a_command_of_the_wrong_shape_is_refused_by_field(api, body, field):
    game = api.game()
    response = api.post(f"{game.path}/commands", body, token=game.host)
    assert (problem(response), list(response.json["errors"])) == ((422, "invalid_request"), [field])
    assert game.read()["version"] == 0


def test_a_body_is_json_whatever_its_type_says_and_whole_floats_are_numbers(api):
    game, data = api.game(), b'\xef\xbb\xbf{"version": 0.0, "command": {"type": "bid", "amount": 10.0}}'
    sent = api.post(
        f"{game.path}/commands", data=data, content_type="application/x-www-form-urlencoded", token=game.host
    )
    assert sent.status_code == 201


@pytest.mark.parametrize(
    "query",
    ["version=x", "version=-1", "version=1_0", "version=1&version=2", "wait=nan", "hints=2", "after=" + "9" * 5000],
)
def test_a_bad_query_is_refused_by_parameter(api, query):
    response = api.get(f"{NO_GAME}?{query}")
    assert (problem(response), list(response.json["errors"])) == ((422, "invalid_request"), [query.partition("=")[0]])


def test_a_flood_of_faults_gets_a_short_answer(api):
    assert len(api.post("/v1/games", {f"{n}{'x' * 200}": 0 for n in range(1000)}).data) < 4000


@pytest.mark.parametrize("has_length", [True, False])
def test_a_body_may_be_as_large_as_the_limit_and_no_larger(api_with, has_length):
    api, setup = api_with(max_body_bytes=2000), b'{"players": ["Ann", "Bob"]}'

    def send(size):
        chunked = {"wsgi.input_terminated": True, "HTTP_TRANSFER_ENCODING": "chunked", "CONTENT_LENGTH": ""}
        return api.post(
            "/v1/games", input_stream=io.BytesIO(setup.ljust(size)), environ_overrides={} if has_length else chunked
        )

    assert send(2000).status_code == 201
    assert problem(send(2001)) == (413, "body_too_large")


@pytest.mark.parametrize(
    "path",
    [
        NO_GAME,
        f"{NO_GAME}/log",
        f"{NO_GAME}/stats",
        "/v1/games/*",
        "/v1/jobs/" + "a" * 32,
        "/v1/batches/" + "a" * 32,
        "/v2",
        "/web/../app.py",
        "/web/%00",
    ],
)
def test_what_does_not_exist_is_not_found(api, path):
    assert problem(api.get(path)) == (404, "not_found")


def test_a_wrong_method_is_told_the_right_ones(api):
    response = api.put(NO_GAME)
    assert problem(response) == (405, "method_not_allowed")
    assert response.headers["Allow"] == "DELETE, GET, HEAD, OPTIONS, PATCH"


def test_an_api_starts_without_redis_and_says_so():
    api = Api(Service(Settings(redis_url=f"redis://127.0.0.1:{free_port()}/0")))
    assert (
        problem(api.post("/v1/games", {"players": ["Ann", "Bob"]}))
        == problem(api.get("/readyz"))
        == (503, "store_unavailable")
    )
    assert api.get("/healthz").status_code == 200
    assert "wight_store_up 0.0" in api.get("/metrics").text


def test_with_redis_down_the_answer_is_503_and_the_service_recovers_by_itself(tmp_path):
    with RedisServer(tmp_path, *DURABLE) as server:
        api = Api(Backend(server.url).service())
        game = api.game(to=1)
        held = {"If-None-Match": api.get(game.path).headers["ETag"]}
        server.kill()
        assert problem(game.send(1, PASS)) == problem(api.get(game.path, headers=held)) == (503, "store_unavailable")
        server.start()
        eventually(lambda: game.send(1, PASS).status_code == 201)


def test_options_that_cannot_be_combined_are_refused_wherever_they_are_given(api):
    options = ["original_insolvency", "simplified_insolvency"]
    for response in (
        api.post("/v1/games", {"players": ["Ann", "Bob"], "options": options}),
        api.post("/v1/batches", {"games": 1, "bots": ["random"] * 2, "options": options}),
        api.get(f"/v1/components?options={','.join(options)}"),
    ):
        assert problem(response) == (422, "bad_options")
