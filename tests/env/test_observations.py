"""An observation says what the view does, from the observer's side."""

from random import Random

import numpy as np
import pytest

from tests.engine.positions import NAMES, RYDE, Table
from tests.engine.temperaments import decide
from wight import Game, components
from wight.env import ACTIONS, FIELDS, Choice
from wight.env.choice import observed
from wight.env.encoding import Encoder
from wight.env.episode import observation_space
from wight.env.fields import UNITS

BOX = components()
CITIES = [name.split()[1] for name in ACTIONS if name.startswith("place_token")]


def read(observation, field, *shape):
    return np.rint(observation[FIELDS[field]] * UNITS[FIELDS[field]]).reshape(shape or -1).tolist()


def test_it_agrees_with_the_view_all_through_a_game():
    game, rng = Game(NAMES[:3]), Random(3)
    while not game.is_over:
        game.apply(decide(game, "hoarding", rng))
        if rng.random() < 0.8:
            continue
        seat = rng.randrange(3)
        seen, view, players = Choice(game).observation(seat), game.view(), (NAMES[:3] * 2)[seat : seat + 3]
        assert seen in observation_space()
        for field in ("cash", "value", "certificates"):
            assert read(seen, field) == [*(view["players"][player][field] for player in players), 0]
        assert read(seen, "to_act") == [*(player == game.player for player in players), 0]
        rows = [*BOX["corporations"], *filter(None, [game.corporation])]
        for row, name in enumerate(rows):
            assert read(seen, "shares", 9, 4)[row][:3] == [game.shares(player, name) for player in players]
            assert read(seen, "treasury")[row] == game.treasury(name)
            assert read(seen, "price")[row] == (game.price(name) or 0)
            assert read(seen, "trains", 9, 8)[row] == [game.trains(name).count(train) for train in BOX["trains"]]
        assert read(seen, "tokens", 8, -1) == [[city in game.tokens(name) for city in CITIES] for name in rows[:8]]


@pytest.mark.parametrize(("share", "seats"), [(0.3, 3), (1, 1)])
def test_an_encoder_gives_the_same_whatever_it_has_seen_before(share, seats):
    game, rng, encoder = Game(NAMES[:3]), Random(4), Encoder()
    while not game.is_over:
        game.play(decide(game, "reckless", rng))
        if rng.random() < share:
            choice, seat = Choice(game), rng.randrange(seats)
            seen = observed(choice, seat, encoder)
            assert np.array_equal(seen, choice.observation(seat))
            seen[:] = 7  # it is the caller's to change


def test_two_seats_in_like_places_see_the_same():
    anns = Table().cash(Ann=300).corporation("IOW", Ann=5, Bob=1).stock_round()
    bobs = Table().cash(Bob=300).priority("Bob").corporation("IOW", Bob=5, Ann=1).stock_round()
    assert np.array_equal(Choice(anns).observation(), Choice(bobs).observation())
    assert not np.array_equal(Choice(anns).observation(0), Choice(bobs).observation(0))


@pytest.mark.parametrize("options", ["", "two_player_map"])
def test_a_tile_stands_in_its_hexs_row(options):
    seen = Choice(Table(options=options).tiles(RYDE).stock_round()).observation()
    assert read(seen, "hexes", 45, 11)[list(BOX["hexes"]).index("J4")] == [0, 0, 1, 0, 0, 1, 1, 1, 0, 0, 20]


def test_it_shows_the_choice_so_far():
    choice = Choice(Game(NAMES[:2]))
    for name in ("bid", "raise 25"):
        choice.take(ACTIONS.index(name))
    seen = choice.observation()
    assert (read(seen, "amount"), np.flatnonzero(read(seen, "chosen")).tolist()) == ([30], [ACTIONS.index("bid")])


def test_it_stays_in_its_space_under_house_rules():
    game = Game(NAMES[:2], house_rules={"starting_cash": {"2": 1_000_000}, "bank": 10_000_000})
    assert Choice(game).observation() in observation_space()
