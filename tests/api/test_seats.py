import pytest

import wight
from tests.api.caller import problem
from tests.service.hosting import FIRST_RUN, PASS, all_keys, work

OFF = {"pass_when_forced": False, "run": None, "pass_stock_round": False, "buy_until_floated": None}


@pytest.fixture
def game(api):
    return api.game(to=1)


def test_a_display_name_changes_neither_the_player_nor_the_version(api, game):
    renamed = api.patch(f"{game.path}/seats/1", {"display_name": "Émile"}, token=game.seats["S3"])
    unchanged = {"player": "S3", "bot": None, "stand_in": None, "person": None, "metadata": {}}
    unchanged |= {"handed_over": False, "resigned": False}
    assert renamed.json == unchanged | {"display_name": "Émile"}
    assert [game.read()[key] for key in ("version", "players")] == [1, ["S2", "S3", "S1"]]
    assert game.read()["seats"][1] == renamed.json


@pytest.mark.parametrize("name", ["x" * 41, "two\nlines", "ends\n", "\u202eflipped", 7])
def test_a_display_name_must_be_short_printable_text(api, game, name):
    assert problem(api.patch(f"{game.path}/seats/1", {"display_name": name}, token=game.host)) == (
        422,
        "invalid_request",
    )


def test_a_seat_changes_only_itself_and_not_a_bot_that_the_host_has_seated(api, game):
    token = game.seats["S3"]
    assert problem(api.patch(f"{game.path}/seats/0", {"display_name": "Fool"}, token=token)) == (403, "not_your_seat")
    assert problem(api.post(f"{game.path}/seats/0/tokens", token=token)) == (403, "not_your_seat")
    api.patch(f"{game.path}/seats/1", {"bot": "random"}, token=game.host)
    for bot in (None, "greedy"):
        assert problem(api.patch(f"{game.path}/seats/1", {"bot": bot}, token=token)) == (403, "host_only")
    assert problem(api.patch(f"{game.path}/seats/1", {"bot": "nobody"}, token=game.host)) == (422, "unknown_bot")
    for seat in (3, 4, "x"):
        assert problem(api.put(f"{game.path}/seats/{seat}/orders", {}, token=token)) == (404, "not_found")


def test_a_seat_is_handed_to_a_bot_and_back(api, game):
    api.patch(f"{game.path}/seats/1", {"bot": "random"}, token=game.host)
    work(api.service)
    assert [(entry["player"], entry["by"]) for entry in game.read("/log?after=1")["entries"]] == [("S3", "bot")]
    api.patch(f"{game.path}/seats/1", {"bot": None}, token=game.host)
    api.post(f"{game.path}/rewinds", {"version": 2, "to": 1}, token=game.host)
    work(api.service)
    assert game.send(3, PASS, game.seats["S3"]).status_code == 201


def test_a_replaced_token_fails_at_once_on_every_api(api, api_with, game):
    old = game.seats["S3"]
    held = {"If-None-Match": api.get(game.path, token=old).headers["ETag"]}
    new = api_with().post(f"{game.path}/seats/1/tokens", token=old).json["token"]
    assert problem(game.send(1, PASS, old)) == (401, "unknown_token")
    assert problem(api.get(game.path, token=old, headers=held)) == (401, "unknown_token")
    assert game.send(1, PASS, new).status_code == 201


def test_standing_orders_are_private_to_their_seat(api, game):
    path, before = f"{game.path}/seats/2/orders", game.read(token=game.host)
    assert api.put(path, {"run": "total"}, token=game.seats["S1"]).json == OFF | {"run": "total"}
    for token in (game.seats["S2"], game.host):
        assert problem(api.get(path, token=token)) == problem(api.put(path, {}, token=token)) == (403, "not_your_seat")
    assert problem(api.get(path)) == (401, "token_required")
    assert api.get(path, token=game.seats["S1"]).json["run"] == "total"
    assert game.read(token=game.host) == before


def test_a_standing_order_is_carried_out_and_shows_in_the_log(api, game):
    game.play_to(FIRST_RUN)
    api.put(f"{game.path}/seats/2/orders", {"run": "revenue"}, token=game.seats["S1"])
    work(api.service)
    assert [entry["by"] for entry in game.read(f"/log?after={FIRST_RUN}")["entries"]] == ["order"]


@pytest.mark.parametrize(
    "orders", [{"run": "fast"}, {"pass_when_forced": 1}, {"buy_until_floated": "GWR"}, {"sell": True}]
)
def test_unknown_orders_are_refused(api, game, orders):
    assert problem(api.put(f"{game.path}/seats/2/orders", orders, token=game.seats["S1"])) == (422, "invalid_request")


def test_an_abandoned_game_can_be_read_and_forked_but_not_played(api, game):
    assert problem(api.patch(game.path, {"status": "abandoned"}, token=game.seats["S3"])) == (403, "host_only")
    assert api.patch(game.path, {"status": "abandoned"}, token=game.host).json["status"] == "abandoned"
    assert problem(game.send(1, PASS)) == (409, "game_abandoned")
    assert api.post(f"{game.path}/forks").json["status"] == "active"


def test_only_the_host_deletes_a_game_and_every_api_knows_at_once(api, api_with, game):
    assert problem(api.delete(game.path, token=game.seats["S3"])) == (403, "host_only")
    assert api_with().delete(game.path, token=game.host).status_code == 204
    assert problem(game.send(1, PASS)) == problem(api.get(game.path)) == (404, "not_found")
    assert all_keys(api.service) == ["wight:meta"]


@pytest.mark.parametrize("blank", ["", "   ", "\u00a0", "\u200b \ufeff"])
def test_a_blank_display_name_is_none(api, game, blank):
    for name, shown in (("Sam", "Sam"), (blank, None)):
        assert api.patch(f"{game.path}/seats/1", {"display_name": name}, token=game.host).json["display_name"] == shown


@pytest.mark.parametrize(("player", "key"), [("Zo\u00eb", "Zoe\u0308"), ("Zoe\u0308", "Zo\u00eb")])
def test_bots_finds_a_player_in_either_unicode_form(api, player, key):
    created = api.post("/v1/games", {"players": ["Ann", player], "bots": {key: "random"}}).json
    assert (created["seats"][1]["player"], created["seats"][1]["bot"]) == (player, "random")
    twice = {"players": ["Ann", player], "bots": {key: "random", player: "greedy"}}
    assert problem(api.post("/v1/games", twice)) == (422, "invalid_request")


def test_a_seats_bot_plays_with_its_parameters(api, monkeypatch):
    seen, real = [], wight.PlannerBot.decide
    monkeypatch.setattr(wight.PlannerBot, "decide", lambda bot, *at: seen.append(bot._playout_steps) or real(bot, *at))
    game = api.game(bots={"S2": "planner:steps=3"})
    work(api.service)
    assert game.read()["seats"][0]["bot"] == "planner:steps=3"
    assert game.read()["version"] > 0
    assert set(seen) == {3}


@pytest.mark.parametrize("bot", ["planner:steps=10001", "planner:depth=2", "random:steps=1", "my.py:Bot"])
def test_no_seat_gets_a_bot_with_parameters_past_its_bounds(api, bot):
    game, lobby = api.game(), api.post("/v1/lobbies", {"size": 2}).json
    deadline = {"deadline": {"seconds": 60, "then": "bot", "bot": bot}}
    answers = [
        api.post("/v1/games", {"players": ["Ann", "Bob"], "bots": {"Bob": bot}}),
        api.post(f"{game.path}/forks", {"bots": {"S1": bot}}),
        api.patch(f"{game.path}/seats/0", {"bot": bot}, token=game.host),
        api.patch(game.path, deadline, token=game.host),
        api.post("/v1/lobbies", {"size": 2, "bots": [bot]}),
        api.post("/v1/lobbies", {"size": 2} | deadline),
        api.post(f"/v1/lobbies/{lobby['id']}/bots", {"bot": bot}, token=lobby["token"]),
    ]
    assert {problem(each) for each in answers} == {(422, "unknown_bot")}
