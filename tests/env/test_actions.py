"""The actions reach every offer and nothing else, and keep their numbers."""

import json
from hashlib import sha256
from random import Random

import numpy as np
import pytest

from tests.engine.positions import NAMES, Table
from tests.engine.temperaments import decide
from wight import OPTIONS, Game, IllegalCommand, canonical_command
from wight.env import ACTIONS, FIELDS, VERSION, Choice, actions_for
from wight.env.fields import UNITS
from wight_engine.board.island import island
from wight_engine.board.layout import fitting

SMALL_RAISES = {ACTIONS.index(name) for name in ("raise 1", "raise 5", "raise 25")}


def commands_from(choice):
    """All that its masks lead to, but of prices only a few."""
    for action in np.flatnonzero(choice.mask()):
        if action in SMALL_RAISES:
            continue
        branch = choice.copy()
        command = branch.take(action)
        assert command or branch.mask().sum() > 1
        yield from [command] if command else commands_from(branch)


def made_by(game, actions):
    choice = Choice(game)
    *unfinished, command = [choice.take(action) for action in actions]
    assert not any(unfinished)
    return command


def at_its_least(offer):
    return {name: value["min"] if isinstance(value, dict) else value for name, value in offer.items()}


def check_a_game(players, options, temperament):
    game, rng = Game(NAMES[:players], options), Random(players)
    while not game.is_over:
        command = decide(game, temperament, rng)
        if game.step != "run":
            reached = list(commands_from(Choice(game)))
            assert not [offer for offer in game.legal() if at_its_least(offer) not in reached]
            for each in reached:
                game.copy().apply(each)
            assert made_by(game, actions_for(game, command)) == command
        else:
            assert list(commands_from(Choice(game))) == [canonical_command({"type": "run_routes", **game.best_run()})]
        game.apply(command)
    assert not Choice(game).mask().any()


@pytest.mark.parametrize(("players", "temperament"), [(2, "hoarding"), (4, "reckless")])
def test_every_unmasked_action_is_accepted_and_every_offer_is_reached(players, temperament):
    check_a_game(players, [], temperament)


@pytest.mark.slow
@pytest.mark.parametrize("option", OPTIONS)
@pytest.mark.parametrize(("players", "temperament"), [(2, "reckless"), (3, "hoarding"), (4, "steady")])
def test_the_same_under_every_option(option, players, temperament):
    check_a_game(players, [option], temperament)


def test_every_bid_and_every_price_of_a_train_is_reached():
    auction = Game(NAMES[:2])
    for command in [{"type": "bid", "amount": amount} for amount in range(5, 971)]:
        assert made_by(auction, actions_for(auction, command)) == command
    table = Table(phase=3).corporation("IOW", cash=1405).corporation("C&N", Bob=5, trains="2+1 3+2")
    game = table.operating("IOW", "trains")
    for price in range(10, 1401, 10):
        command = {"type": "buy_train", "train": "3+2", "seller": "C&N", "price": price}
        assert made_by(game, actions_for(game, command)) == command


def test_every_city_that_a_hex_can_come_to_have_has_an_action():
    cities = set()
    for hex in island(False).hexes.values():
        layouts = {hex.printed}
        for _ in ("yellow", "green", "brown"):
            layouts |= {new for old in layouts for new in fitting(old, hex.open_edges)}
        cities |= {hex.stops[n] for each in layouts for n, stop in enumerate(each.tile.stops) if stop.kind == "city"}
    assert {f"place_token {city}" for city in cities} == {name for name in ACTIONS if name.startswith("place_token")}


def test_what_is_not_allowed_is_refused_with_the_reason():
    game = Game(NAMES[:2])
    with pytest.raises(ValueError, match=r"masked.*0 \(pass\), 1 \(bid\)"):
        Choice(game).take(ACTIONS.index("payout"))
    with pytest.raises(IllegalCommand, match="£5 or more"):
        actions_for(game, {"type": "bid", "amount": 1})


def after(choice, *names):
    for name in names:
        choice = choice.after(ACTIONS.index(name))
    return choice


def test_a_search_branches_from_a_choice_and_leaves_it_and_its_game_alone():
    game = Game(NAMES[:2])
    bidding = after(Choice(game), "bid")
    before = bidding.key(), bidding.mask().tolist(), bidding.observation().tolist()
    assert after(bidding, "raise 25", "confirm").game.view()["auction"]["bid"] == 30
    assert bidding.copy().take(ACTIONS.index("confirm")) == {"type": "bid", "amount": 5}
    assert (bidding.key(), bidding.mask().tolist(), bidding.observation().tolist()) == before
    assert game.key() == Game(NAMES[:2]).key() == Choice(game).key()


def test_choices_have_the_same_key_when_they_play_on_alike():
    start, once = Choice(Game(NAMES[:2])), ["bid", "raise 5"]
    assert after(start, *once).key() == after(start, "bid", *["raise 1"] * 5).key()
    assert len({after(start, *names).key() for names in ([], ["bid"], once, [*once, "confirm"], ["pass"])}) == 5
    by_numpy = start.copy()
    by_numpy.take(np.int64(ACTIONS.index("bid")))
    assert by_numpy.key() == after(start, "bid").key()


def test_a_change_of_the_actions_or_the_fields_takes_a_new_version():
    layout = json.dumps([ACTIONS, [(name, field.start) for name, field in FIELDS.items()], UNITS])
    assert (VERSION, sha256(layout.encode()).hexdigest()[:16]) == (1, "2ad45a5773447ad3")
