"""Who has power over a game, and the ways round that which do not work."""

import pytest

from tests.api.caller import problem
from tests.control.strangers import ABANDON, DELETE, HOUR, Strangers
from tests.following.clocks import late, serve_until
from tests.following.club import KEY, Club
from tests.people.someone import BID, PASS, Someone
from tests.service.hosting import work
from wight_service.model import entries, hosted_game, undo
from wight_service.model.stamps import now_ms
from wight_service.store.deadlines import deadlines


@pytest.fixture
def pass_time(monkeypatch):
    passed = []
    for module in (entries, hosted_game, undo, deadlines):
        monkeypatch.setattr(module, "now_ms", lambda: now_ms() + 1000 * sum(passed))
    return passed.append


def powers(thing):
    return thing["control"], thing["arbiter"]


def test_the_opener_of_a_lobby_is_a_player_like_any_other(api):
    game = Strangers(api)
    opener, other = game.opener, 1 - (own := game.people.index(game.opener))
    assert (powers(game.lobby), powers(game.read()), game.read()["host"]) == (("players", False),) * 2 + (None,)
    assert [(each["control"], each["host"]) for each in opener.games()] == [("players", False)]
    if own == 0:
        game.send(0, BID)
    version = game.read()["version"]
    answers = [
        opener.post(f"{game.path}/commands", {"version": version, "command": PASS, "as_host": True}),
        opener.patch(game.path, {"status": "finished"}),
        opener.patch(game.path, {"deadline": {"seconds": 1, "then": "resign"}}),
        opener.delete(game.path),
        opener.patch(f"{game.path}/seats/{other}", {"bot": "random"}),
        opener.post(f"{game.path}/seats/{other}/tokens"),
        opener.post(f"{game.path}/seats/{other}/resignation"),
    ]
    assert [each.status_code for each in answers] == [403] * len(answers)


def test_a_key_is_the_arbiter_of_its_games_and_the_host_of_those_that_it_opens_alone(backend):
    game = Strangers(club := Club(backend), key=KEY)
    assert powers(game.lobby) == powers(game.read()) == ("players", True)
    assert problem(game.opener.patch(game.path, {"status": "finished"}, key=KEY)) == (403, "host_only")
    assert club.patch(game.path, {"status": "finished"}, key=KEY).json["status"] == "finished"
    assert powers(club.post("/v1/lobbies", {"size": 2}, key=KEY).json) == powers(club.game().read()) == ("host", True)


def test_the_token_of_a_lobby_has_no_power_in_a_game_that_the_players_control(api):
    def opened():
        return api.post("/v1/lobbies", {"size": 2, "bots": ["random"]}, headers={"Idempotency-Key": "5f0c2b1e7d94a3c6"})

    first = opened().json
    path = "/v1/games/" + Someone(api).post(f"/v1/lobbies/{first['id']}/members").json["game"]
    assert [api.delete(path, token=each["token"]).status_code for each in (first, opened().json)] == [401, 401]


@pytest.mark.parametrize(("control", "undo_to", "status"), [("players", None, 403), ("host", 0, 201)])
def test_the_move_of_a_stand_in_is_not_an_opponents_to_undo(api, control, undo_to, status):
    game = Strangers(api, control=control, deadline={"seconds": HOUR, "then": "bot"})
    assert game.send(0, {"type": "bid", "amount": 400}).json["you"]["undo_to"] == 0
    late(api.service)
    work(api.service)
    assert game.read("/log")["entries"][2]["by"] == "bot"
    assert (game.people[0].get(game.path).json["you"]["undo_to"], game.undo(0, 0).status_code) == (undo_to, status)


def test_moving_and_undoing_does_not_put_a_deadline_off_for_ever(api, pass_time):
    game = Strangers(api, deadline={"seconds": HOUR, "then": "resign"})
    pass_time(HOUR - 60)
    game.send(0, BID)
    assert game.undo(0, 0).status_code == 201
    pass_time(120)
    game.send(0, BID)
    assert [problem(game.undo(0, to)) for to in (0, 2)] == [(403, "rewind_forbidden")] * 2


def test_an_outage_does_not_use_up_the_time_to_undo(api, pass_time):
    game = Strangers(api, deadline={"seconds": HOUR, "then": "resign"})
    serve_until(api.service, 2 * HOUR, (60, 2 * HOUR))
    pass_time(2 * HOUR)
    game.send(0, BID)
    assert game.undo(0, 0).status_code == 201


def test_one_player_cannot_fill_the_log_and_nobody_is_late_once_it_is_full(api_with):
    game = Strangers(api := api_with(max_entries=6), deadline={"seconds": HOUR, "then": "resign"})
    assert [each.status_code for _ in "ab" for each in (game.send(0, BID), game.undo(0, 0))] == [201, 201, 201, 403]
    game.send(1, {"type": "bid", "amount": 15})
    game.send(0, PASS)
    late(api.service)
    assert (game.read()["version"], game.read()["status"]) == (5, "active")


def test_a_seat_hands_itself_to_a_bot_and_back_and_gains_no_time(api):
    game = Strangers(api, deadline={"seconds": HOUR, "then": "resign"})
    due_at = game.read()["due_at"]
    assert [game.hand_over(0, bot).json["handed_over"] for bot in ("random", None)] == [True, False]
    assert game.read()["due_at"] == due_at
    game.hand_over(0, "greedy")
    work(api.service)
    assert [entry["by"] for entry in game.read("/log?limit=2")["entries"]] == [None, "bot"]


def test_the_players_of_a_hosts_game_may_abandon_it_together_but_not_delete_it(api):
    game = Strangers(api, control="host")
    assert problem(game.propose(0, DELETE)) == (403, "host_only")
    assert [game.propose(seat, ABANDON).json["status"] for seat in (0, 1)] == ["active", "abandoned"]


def test_the_time_used_leaves_out_outages(api, api_with, pass_time):
    game = Strangers(api)
    pass_time(600)
    serve_until(api.service, 600, outage=(60, 300))
    game.send(0, BID)
    pass_time(600)
    serve_until(api.service, 720, outage=(60, 300))  # and the next is not over yet
    game.undo(0, 0)
    assert [round(seconds / 60) for seconds in api_with().get(game.path).json["time_used"].values()] == [6, 2]


def test_the_time_used_counts_undone_moves_and_starts_again_in_a_fork(api, api_with, pass_time):
    def minutes(game):
        return [seconds // 60 for seconds in game["time_used"].values()]

    game = Strangers(api)
    for seconds, step in (
        (60, lambda: game.send(0, BID)),
        (120, lambda: game.undo(0, 0)),
        (240, lambda: game.send(0, BID)),
    ):
        pass_time(seconds)
        step()
    assert (minutes(game.read()), minutes(game.read("?version=1"))) == ([5, 2], [1, 0])
    for _ in ("from the log", "from the snapshot"):
        assert minutes(api_with().get(game.path).json) == [5, 2]
        work(api.service)
    fork = api.post(f"{game.path}/forks", {}).json
    pass_time(60)
    move = {"version": fork["version"], "command": PASS}
    moved = api.post(f"/v1/games/{fork['id']}/commands", move, token=fork["tokens"]["host"]).json
    assert (minutes(fork), minutes(moved)) == ([0, 0], [0, 1])
