import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.api.caller import problem
from tests.harness.processes import eventually
from tests.people.someone import BID, Someone
from tests.service.hosting import game_ids, work


def test_sixteen_people_racing_for_the_last_seat_start_one_game(api, api_with):
    ann, apis = Someone(api), [api_with() for _ in range(4)]
    racers, lobby, gun = [Someone(apis[n % 4], f"Racer {n}") for n in range(16)], ann.open(2), threading.Barrier(16)
    for each in apis:  # everyone has read the lobby with its seat free before anyone writes
        insert = each.service.games.insert
        each.service.games.insert = lambda *what, insert=insert: (gun.wait(60), insert(*what))[1]
    with ThreadPoolExecutor(16) as pool:
        answers = list(pool.map(lambda racer: racer.post(f"{lobby}/members"), racers))
    (won,) = (answer.json for answer in answers if answer.status_code == 200)
    assert [problem(answer) for answer in answers if answer.status_code != 200] == [(409, "lobby_full")] * 15
    assert game_ids(api.service) == [won["game"]]
    assert [racer.id for racer in racers if racer.games()] == [won["members"][1]["id"]]
    assert not any(racer.get("/v1/me/lobbies").json["lobbies"] for racer in racers)


def test_the_game_is_the_lobbys_with_the_opener_as_host(api):
    ann, bob = Someone(api), Someone(api, "Bob")
    rules = {"name": "Friday", "metadata": {"a": 1}, "options": ["two_player_map"], "house_rules": {"bank": 8000}}
    rules["control"] = "host"
    lobby = ann.open(2, **rules)
    started = bob.post(f"{lobby}/members").json
    assert bob.post(f"{lobby}/members").json == started == api.get(f"{lobby}?wait=30").json
    game = ann.get(path := f"/v1/games/{started['game']}").json
    assert {key: game[key] for key in rules} == rules
    assert {seat["player"]: seat["person"] for seat in game["seats"]} == {"Ann": ann.id, "Bob": bob.id}
    first, second = (ann, bob) if game["players"][0] == "Ann" else (bob, ann)
    moves = [each.post(f"{path}/commands", {"version": 0, "command": BID}).status_code for each in (second, first)]
    assert moves == [403, 201]
    assert problem(bob.delete(f"{lobby}/members")) == (409, "lobby_full")
    assert [each.delete(path).status_code for each in (bob, ann)] == [403, 204]
    bob.post(f"{lobby}/members")
    assert game_ids(api.service) == []


@pytest.mark.parametrize(
    ("names", "players"),
    [
        (["Ann", "ann\u200b", "Ann 2"], {"Ann", "ann\u200b 3", "Ann 2", "Random"}),
        (["x" * 40] * 2 + ["Random"], {"x" * 40, "x" * 38 + " 2", "Random", "Random 2"}),
    ],
)
def test_members_with_the_same_name_get_a_game_in_any_order(api, names, players):
    opener, *others = (Someone(api, name) for name in names)
    lobby = opener.open(4, bots=["random"])
    started = [each.post(f"{lobby}/members").json for each in others][-1]
    assert set(api.get(f"/v1/games/{started['game']}").json["players"]) == players
    stored = api.service.lobbies.find(started["id"])
    assert {stored.seating(Random(seed))[0].player for seed in range(40)} == players


def test_the_host_fills_a_lobby_with_bots_and_they_move(api):
    ann = Someone(api)
    lobby = ann.open(3)
    assert problem(ann.post(f"{lobby}/bots", {"bot": "nobody"})) == (422, "unknown_bot")
    filled = ann.post(f"{lobby}/bots", {"bot": "random"}).json
    assert filled["bots"] == ["random"] * 2
    work(api.service)
    assert [(line["id"], line["your_turn"]) for line in ann.games()] == [(filled["game"], True)]
    assert ann.post("/v1/lobbies", {"size": 2, "bots": ["random"]}).json["game"]


def test_an_opener_who_is_no_person_hosts_by_a_token_even_from_a_repeated_request(api):
    request = "/v1/lobbies", {"size": 2, "bots": ["random"], "control": "host"}
    first = api.post(*request, headers={"Idempotency-Key": "5f0c2b1e7d94a3c6"}).json
    game_id = Someone(api).post(f"/v1/lobbies/{first['id']}/members").json["game"]
    again = api.post(*request, headers={"Idempotency-Key": "5f0c2b1e7d94a3c6"}).json
    assert (first["members"], again["game"]) == ([], game_id)
    assert all(api.get(f"/v1/games/{game_id}", token=each["token"]).json["you"]["host"] for each in (first, again))


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({"size": 5}, "invalid_request"),
        ({"size": 2, "bots": ["random"] * 2}, "invalid_request"),
        ({"size": 2, "bots": ["nobody"]}, "unknown_bot"),
        ({"size": 2, "house_rules": {"bank": 1}}, "bad_house_rules"),
    ],
)
def test_a_lobby_whose_game_could_not_start_is_refused(api, asked, code):
    assert problem(api.post("/v1/lobbies", asked)) == (422, code)


def test_only_open_public_lobbies_are_listed(api):
    ann = Someone(api)
    private, started, closed, *waiting = ann.open(2), *(ann.open(2, public=True) for _ in range(5))
    ann.post(f"{started}/bots", {"bot": "random"})
    ann.delete(closed)
    first = api.get("/v1/lobbies?limit=2").json
    rest = api.get(f"/v1/lobbies?cursor={first['next']}").json
    assert ([f"/v1/lobbies/{each['id']}" for each in first["lobbies"] + rest["lobbies"]], rest["next"]) == (
        waiting[::-1],
        None,
    )
    assert [f"/v1/lobbies/{each['id']}" for each in ann.get("/v1/me/lobbies").json["lobbies"]] == [
        *waiting[::-1],
        private,
    ]


def test_leaving_frees_the_seat_and_the_limit(api_with):
    api = api_with(max_open_lobbies=1)
    ann, bob = Someone(api), Someone(api)
    bob.post(f"{(lobby := ann.open(3))}/members")
    assert problem(bob.post("/v1/lobbies", {"size": 2})) == (409, "too_many_lobbies")
    assert [each["id"] for each in bob.delete(f"{lobby}/members").json["members"]] == [ann.id]
    assert problem(ann.post(f"{bob.open(2)}/members")) == (409, "too_many_lobbies")


def test_a_waiting_reader_sees_the_start(api, api_with):
    lobby, other = Someone(api).open(2), api_with()
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(other.get, f"{lobby}?after=0&wait=30")
        started = Someone(api).post(f"{lobby}/members").json
        assert waiting.result().json == started


def test_an_unfilled_lobby_expires(api_with):
    ann = Someone(api := api_with(lobby_ttl_seconds=1))
    lobby = ann.open(2, public=True)
    eventually(lambda: api.get(lobby).status_code == 404, "the lobby to expire")
    assert api.get("/v1/lobbies").json["lobbies"] == ann.get("/v1/me/lobbies").json["lobbies"] == []
    assert problem(Someone(api).post(f"{lobby}/members")) == (404, "not_found")


def test_deep_metadata_is_refused_with_an_idempotency_key_too(api):
    body = '{"size": 2, "metadata": {"a": ' + "[" * 300 + "]" * 300 + "}}"
    assert problem(api.post("/v1/lobbies", data=body, headers={"Idempotency-Key": "k"})) == (422, "invalid_request")
