"""Commands that are answered in front of Flask, against the same commands through their route."""

import pytest
from flask import request_started

from tests.api.caller import problem

BID = {"type": "bid", "amount": 5}


@pytest.fixture
def in_flask():
    """A list that grows with each request that Flask sees."""
    seen = []
    with request_started.connected_to(lambda app: seen.append(app), sender=request_started.ANY):
        yield seen


@pytest.fixture
def hooked(api_with):
    api = api_with()
    api.app.before_request(lambda: None)
    return api


@pytest.mark.parametrize("query", ["", "?hints=true", "?hints=true&names=display"])
def test_the_answer_is_that_of_the_route(api, hooked, in_flask, query):
    game = api.game(to=1)
    sent = {"body": {"version": 1, "command": game.lines[2]["command"]}, "headers": {"X-Request-ID": "one"}}
    in_flask.clear()
    made, repeated = (api.post(f"{game.path}/commands{query}", token=game.host, **sent) for _ in range(2))
    assert not in_flask
    routed = hooked.post(f"{game.path}/commands{query}", token=game.host, **sent)
    assert in_flask == [hooked.app]
    assert (made.status, repeated.status, routed.status) == ("201 CREATED", "200 OK", "200 OK")
    assert made.data == repeated.data == routed.data
    assert sorted(made.headers) == sorted(repeated.headers) == sorted(routed.headers)


@pytest.mark.parametrize(
    "sent",
    [
        {"data": b"{"},
        {"data": b" " * 300_000},
        {"body": {"version": "0", "command": BID}},
        {"body": {"version": 7, "command": BID}},
        {"body": {"version": 0, "command": BID | {"amount": 5_000}}},
        {"body": {"version": 0, "command": BID}, "token": "wrong"},
    ],
)
def test_a_refusal_is_that_of_the_route(api, hooked, sent):
    game = api.game()
    sent = {"token": game.host, "headers": {"X-Request-ID": "one"}} | sent
    quick, routed = (each.post(f"{game.path}/commands", **sent) for each in (api, hooked))
    assert problem(quick) == problem(routed)
    assert (quick.data, sorted(quick.headers)) == (routed.data, sorted(routed.headers))
    assert game.read()["version"] == 0


def test_a_refused_command_is_counted_once(api_with):
    game = api_with(rate_limits="on", rate_commands=2).game()
    codes = [problem(game.send(7, BID))[1] for _ in range(3)]
    assert codes == ["stale_version", "stale_version", "rate_limited"]


def test_a_hook_of_a_program_that_embeds_the_application_is_not_skipped(api, api_with):
    game, guarded = api.game(), api_with()
    guarded.app.before_request(lambda: ("Log in first.", 403))
    sent = {"json": {"version": 0, "command": BID}, "headers": {"Authorization": f"Bearer {game.host}"}}
    assert guarded.app.test_client().post(f"{game.path}/commands", **sent).text == "Log in first."
    assert game.read()["version"] == 0


def test_a_command_from_another_origin_gets_the_headers_that_a_browser_needs(api_with):
    game = api_with(cors_origins=("https://club.example",)).game()
    response = game.send(0, game.lines[1]["command"], headers={"Origin": "https://club.example"})
    assert (response.status_code, response.headers["Access-Control-Allow-Origin"]) == (201, "https://club.example")


def test_it_is_timed_under_the_routes_name(api):
    def count():
        start = 'wight_request_seconds_count{method="POST",route="/v1/games/{game_id}/commands",status="201"}'
        return sum(float(line.split()[-1]) for line in api.get("/metrics").text.splitlines() if line.startswith(start))

    before = count()
    api.game(to=2)
    assert count() == before + 2
