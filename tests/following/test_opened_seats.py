"""A seat has no deadline until someone has opened it."""

from datetime import datetime

import pytest

from tests.following.clocks import BID, BOT, HOUR, late, noted, stand_ins, start
from tests.following.club import KEY
from wight_service.model.stamps import now_ms


def test_no_clock_runs_for_a_seat_that_nobody_has_opened(club):
    game = start(club, BOT, opened=["Bob"])
    club.get(game.path, token=game.host)
    late(club.service)
    assert (game.read()["due_at"], stand_ins(game), noted(club.service)) == (None, [None, None], [])


@pytest.mark.parametrize("when", ["at the start", "later"])
def test_a_seat_that_a_key_gives_to_its_person_is_not_opened_by_that(club, when):
    ann = club.post("/v1/people", {"name": "Ann"}, key=KEY).json
    if when == "later":
        game = start(club, BOT)
        club.put(f"{game.path}/seats/0/holder", {"person": ann["id"]}, key=KEY)
    else:
        game = start(club, BOT, opened=["Bob"], people={"Ann": ann["id"]})
    assert (game.read()["due_at"], bool(club.get(game.path, token=ann["token"]).json["due_at"])) == (None, True)


OPENINGS = {
    "read": lambda game: game.api.get(game.path, token=game.seats["Ann"]),
    "rename": lambda game: game.api.patch(f"{game.path}/seats/0", {"display_name": "A"}, token=game.seats["Ann"]),
    "claim": lambda game: game.api.person(game),
    "own new token": lambda game: game.api.post(f"{game.path}/seats/0/tokens", token=game.seats["Ann"]),
    "the host's move": lambda game: (game.send(0, BID, game.host), game.send(1, BID | {"amount": 10}, game.host)),
}


@pytest.mark.parametrize("way", OPENINGS)
def test_a_seat_has_its_full_time_from_when_it_is_opened(club, way):
    game, opened_at = start(club, BOT, opened=()), now_ms()
    OPENINGS[way](game)
    assert datetime.fromisoformat(game.read()["due_at"]).timestamp() >= opened_at / 1000 + HOUR
    late(club.service)
    assert stand_ins(game) == ["greedy", None]


def test_a_link_that_the_host_has_replaced_is_unopened_again(club):
    game = start(club, BOT)
    token = club.post(f"{game.path}/seats/0/tokens", token=game.host).json["token"]
    assert (game.read()["due_at"], bool(club.get(game.path, token=token).json["due_at"])) == (None, True)
