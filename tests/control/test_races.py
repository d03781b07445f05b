"""Requests that reach different API processes at once have the outcome of one order of them."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.control.strangers import END, Strangers, rewind
from tests.people.someone import BID

ROUNDS = 4


@pytest.fixture
def race(api_with):
    apis = [api_with() for _ in range(3)]

    def run(game, *requests):
        """Each request is a seat, a method, the rest of the path and a body."""
        gun = threading.Barrier(len(requests))

        def send(api, request):
            seat, method, path, body = request
            gun.wait()
            return api.request(method, game.path + path, body, token=game.people[seat].token)

        with ThreadPoolExecutor(len(requests)) as pool:
            return list(pool.map(send, apis, requests))

    return lambda size: ((Strangers(apis[0], size), run) for _ in range(ROUNDS))


def resigns(seat):
    return seat, "POST", f"/seats/{seat}/resignation", None


def proposes(seat, proposal):
    return seat, "POST", "/proposals", proposal


def moves(seat, version, amount=10):
    return seat, "POST", "/commands", {"version": version, "command": BID | {"amount": amount}}


def test_two_resignations_and_a_move_leave_one_winner_and_no_move_after_the_end(race):
    for game, run in race(2):
        *resignations, moved = run(game, resigns(0), resigns(1), moves(0, 0))
        assert sorted(each.status_code for each in resignations) == [201, 422]
        (told,), now = (each.json for each in resignations if each.status_code == 201), game.read()
        assert (told["version"], told["state"]) == (now["version"], now["state"])
        assert now["version"] == (moved.status_code == 201)
        assert now["state"]["result"]["winners"] == [game.names[1 - told["you"]["seat"]]]


def test_a_last_agreement_a_refusal_and_a_move_end_the_game_only_where_it_was_agreed(race):
    for game, run in race(2):
        game.propose(0, END)
        agreed, _, moved = run(game, proposes(1, END), (0, "DELETE", "/proposals", None), moves(0, 0))
        assert (agreed.json["status"], moved.status_code) in (("finished", 422), ("active", 201))
        assert (game.read()["status"], game.read()["version"]) == (agreed.json["status"], moved.status_code == 201)


def test_an_agreed_rewind_that_is_sent_twice_and_a_move_add_one_entry(race):
    for game, run in race(2):
        game.send(0, BID)
        game.propose(0, asked := rewind(0) | {"version": 1})
        *agreed, moved = run(game, proposes(1, asked), proposes(1, asked), moves(1, 1, 15))
        (entry,) = game.read("/log?after=1")["entries"]
        statuses = [each.status_code for each in (*agreed, moved)]
        assert (entry["kind"], statuses) in (("rewind", [201, 201, 409]), ("command", [409, 409, 201]))


def test_no_agreement_is_lost(race):
    for game, run in race(3):
        answers = run(game, *(proposes(seat, END) for seat in range(3)))
        assert sorted(each.json["status"] for each in answers) == ["active", "active", "finished"]
