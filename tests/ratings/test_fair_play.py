"""The terms of a rated game, and each way in which a loser might try to get out of one."""

import pytest

from tests.api.caller import problem
from tests.control.strangers import ABANDON, DELETE, END, rewind
from tests.following.clocks import late
from tests.people.someone import BID, Someone
from tests.ratings.rated import against_bots, ladder, rated
from tests.service.hosting import work

DAY, KEY, AT_STAKE = 86_400, "club-secret-000001", (403, "rated_game")


def names(api):
    return [name for name, *_ in ladder(api)]


def test_a_rated_lobby_sets_its_terms_and_refuses_any_others(api, api_with):
    game, ann = rated(api), Someone(api)
    terms = {"rated": True, "control": "players", "advice": False, "deadline": {"seconds": 3 * DAY, "then": "resign"}}
    assert terms.items() <= game.lobby.items() and terms.items() <= game.read().items()
    assert [each["rated"] for each in game.opener.games()] == [True]
    for field, value in (
        ("control", "host"),
        ("advice", True),
        ("house_rules", {"bank": 5000}),
        ("deadline", {"seconds": 60, "then": "bot"}),
        ("deadline", {"seconds": 15 * DAY, "then": "resign"}),
        ("bots", ["expert:steps=0"]),
    ):
        refused = ann.post("/v1/lobbies", {"size": 2, "rated": True, field: value})
        assert (problem(refused), list(refused.json["errors"])) == ((422, "invalid_request"), [field])
    assert problem(ann.post(f"{ann.open(2, rated=True)}/bots", {"bot": "expert:steps=0"})) == (422, "invalid_request")
    assert rated(api_with(game_ttl_seconds=DAY)).lobby["deadline"]["seconds"] == DAY // 2


def test_a_game_counts_once_every_seat_has_moved_even_if_that_is_undone(api):
    early, ended, undone = rated(api, 3), rated(api), rated(api).everyone_moves()
    early.send(0, BID)
    assert early.resign(2).json["rated"] is False
    while (game := early.read())["state"]["to_act"]["player"] != early.names[2]:
        early.send(early.names.index(game["state"]["to_act"]["player"]), {"type": "pass"})
    work(api.service, "bots")
    early.resign(1)
    assert [ended.propose(seat, END).json["rated"] for seat in (0, 1)] == [True, False]
    assert (early.read()["status"], ladder(api)) == ("finished", [])
    assert [undone.propose(seat, rewind(0)).status_code for seat in (0, 1)] == [201, 201]
    undone.resign(0)
    assert names(api) == undone.names[::-1]


def test_a_lone_person_decides_nothing_over_bots(api):
    game, seat = against_bots(api, "random", "random")
    for proposal in (END, ABANDON, DELETE, rewind(0)):
        assert problem(game.propose(seat, proposal)) == AT_STAKE
    assert problem(game.undo(seat, 0)) == (403, "rewind_forbidden")
    assert problem(game.hand_over(seat, "expert")) == AT_STAKE
    assert problem(game.opener.post(f"{game.path}/seats/{seat}/tokens")) == AT_STAKE
    assert problem(game.opener.delete(game.path)) == (403, "host_only")


def test_a_fork_gives_neither_advice_nor_a_bots_move_until_the_game_is_over(api):
    game, off = rated(api).everyone_moves(), (403, "advice_off")
    with_bot, stand_in = {"bots": {game.names[0]: "greedy"}}, {"deadline": {"seconds": 1, "then": "bot"}}
    assert [problem(api.post(f"{game.path}/forks", each)) for each in (with_bot, stand_in)] == [off, off]
    fork = api.post(f"{game.path}/forks", {}).json
    path, host = f"/v1/games/{fork['id']}", {"token": fork["tokens"]["host"]}
    assert not fork["rated"]
    assert problem(api.post(f"{path}/jobs", {"type": "advice"}, **host)) == off
    assert problem(api.patch(f"{path}/seats/0", {"bot": "greedy"}, **host)) == off
    assert problem(api.patch(path, stand_in, **host)) == off
    game.resign(0)
    assert api.post(f"{game.path}/forks", with_bot).status_code == 201


def test_those_who_are_left_cannot_spare_one_who_resigned_and_the_result_is_final(api):
    game = rated(api, 4).everyone_moves()
    game.resign(3), game.resign(0)
    assert problem(game.propose(1, ABANDON)) == AT_STAKE
    assert [game.propose(seat, END).json["status"] for seat in (1, 2)] == ["active", "finished"]
    seats = game.read("/ratings")["seats"]
    assert [(seat["place"], seat["resigned"]) for seat in seats] == [(3, True), (1, False), (1, False), (4, True)]
    assert problem(game.propose(1, rewind(0)))[1] == problem(game.undo(1, 0))[1] == "game_over"


def test_a_resignation_does_not_carry_out_a_proposal_to_abandon(api):
    game = rated(api, 3).everyone_moves()
    game.propose(0, ABANDON), game.propose(1, ABANDON)
    after = game.resign(2).json
    assert (after["status"], after["proposal"]) == ("active", None)


def test_an_address_opens_only_so_many_rated_lobbies_a_day_whichever_person_it_is(api_with):
    api = api_with(api_keys=(("club", KEY),), open_create=True, max_daily_rated_lobbies=2, rate_limits="on")

    def ask(address="203.0.113.1", key=None, **asked):
        return Someone(api).post("/v1/lobbies", {"size": 2, "rated": True} | asked, address=address, key=key)

    assert problem(ask(advice=True)) == (422, "invalid_request")  # which does not count
    assert [ask().status_code, ask().status_code] == [201, 201]
    assert problem(refused := ask()) == (429, "rate_limited") and int(refused.headers["Retry-After"]) > DAY / 2
    assert [each.status_code for each in (ask(rated=False), ask("203.0.113.2"), ask(key=KEY))] == [201] * 3
    assert api.get("/v1/limits").json["max_daily_rated_lobbies"] == 2


def test_a_player_who_stalls_or_deletes_themselves_loses(api):
    stalled = rated(api).everyone_moves()
    slow = stalled.read()["state"]["to_act"]["player"]
    late(api.service, 3 * DAY + 1)
    assert names(api)[1] == slow
    left = rated(api, people=[Someone(api, "Cy"), gone := Someone(api, "Gone")]).everyone_moves()
    gone.delete("/v1/me")
    assert sorted(names(api)) == ["Ann", "Bob", "Cy"]
    assert sorted((each["place"], each["name"]) for each in left.read("/ratings")["seats"]) == [(1, "Cy"), (2, None)]


def test_a_game_ends_before_its_log_is_full(api_with):
    game = rated(api := api_with(max_entries=4)).everyone_moves()
    assert (game.read()["status"], len(ladder(api))) == ("finished", 2)


@pytest.mark.parametrize("how", ["abandoned", "deleted"])
def test_an_arbiter_may_annul_a_game_but_not_decide_it(api_with, how):
    api = api_with(api_keys=(("club", KEY),))
    game, seat = rated(api, key=KEY).everyone_moves(), "/seats/0"
    for method, path, body in (
        ("POST", "/commands", {"version": 2, "command": BID}),
        ("POST", "/rewinds", {"version": 2, "to": 0}),
        ("PATCH", "", {"status": "finished"}),
        ("PATCH", "", {"deadline": None}),
        ("PATCH", seat, {"bot": "random"}),
        ("POST", f"{seat}/tokens", None),
        ("PUT", f"{seat}/holder", {"person": game.people[1].id}),
    ):
        assert problem(api.request(method, game.path + path, body, key=KEY)) == AT_STAKE
    annulled = api.delete(game.path, key=KEY) if how == "deleted" else api.patch(game.path, {"status": how}, key=KEY)
    assert (annulled.status_code < 300, ladder(api)) == (True, [])


def test_an_arbiter_cannot_take_a_bot_off_the_ladder_before_its_game_is_counted(api_with):
    api = api_with(api_keys=(("club", KEY),))
    game, seat = against_bots(api, "random", key=KEY)
    game.resign(seat)
    api.patch(f"{game.path}/seats/{1 - seat}", {"bot": "greedy"}, key=KEY)
    assert names(api) == ["random", "Ann"]


def test_one_person_who_comes_to_hold_two_seats_is_rated_in_their_own_alone(api):
    game = rated(api).everyone_moves()
    first, second = game.people
    second.post("/v1/sign-ins", {"code": first.post("/v1/me/sign-in-links").json["code"]})
    assert first.post(f"{game.path}/seats/1/resignation").status_code == 201
    assert [seat["id"] for seat in game.read("/ratings")["seats"]] == [first.id, second.id]
    assert ladder(api) == [(game.names[0], 1579, 242, 1)]


def test_a_bot_that_is_left_alone_with_itself_is_not_rated(api):
    lobby = (ann := Someone(api)).open(2, rated=True)
    ann.delete(f"{lobby}/members")
    assert not api.get(f"/v1/games/{ann.post(f'{lobby}/bots', {'bot': 'random'}).json['game']}").json["rated"]
