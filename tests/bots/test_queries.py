"""The engine's single facts, which bots ask for, say what the whole view says."""

import pytest

from tests.engine.positions import COWES, EAST, Table
from tests.recordings import recording
from wight_engine import Game, box_contents


def check(game):
    view = game.view()
    assert game.next_train == view["depot"]["next"]
    assert game.ending == (
        None if game.is_over else view["ending"] or ("nationalisation" if view["nationalisation"] else None)
    )
    for name, player in view["players"].items():
        assert (game.cash(name), game.value(name)) == (player["cash"], player["value"])
        assert game.privates(name) == player["privates"]
        assert {each: held for each in view["corporations"] if (held := game.shares(name, each))} == player["shares"]
    for name, corporation in view["corporations"].items():
        for fact in ("president", "price", "par", "trains", "tokens", "revenue"):
            assert getattr(game, fact)(name) == corporation[fact]
        assert (game.treasury(name), game.has_floated(name)) == (
            corporation["cash"],
            "floated" in corporation["status"],
        )
    return view


@pytest.mark.parametrize("name", ["random-0002", "random-0004", "random-0009"])
def test_each_fact_agrees_with_the_view_all_through_a_game(name):
    first, *rest = recording(name)
    game, sold = Game(first["players"], first["options"]), 0
    hexes = box_contents(first["options"])["hexes"]
    for line in rest:
        events = game.apply(line["command"])
        sold += sum(e["type"] == "train_bought" and not (e["seller"] or e["discarded"]) for e in events)
        tiles = {hex: (laid["tile"], laid["rotation"]) for hex, laid in check(game)["tiles"].items()}
        assert {hex: game.tile(hex) for hex in hexes} == dict.fromkeys(hexes) | tiles
        assert game.trains_sold == sold


def test_a_network_goes_into_a_blocked_city_and_not_through_it():
    table = Table(phase=3).tiles(EAST, COWES).corporation("IOW").corporation("C&N", tokens="J4-0")
    assert (table.game.network("IOW"), table.game.network("FYN")) == (["I3-0", "J4-0"], [])


@pytest.mark.parametrize("fact", ["cash", "privates", "par", "tokens", "network", "tile"])
def test_an_unknown_name_is_a_key_error(fact):
    with pytest.raises(KeyError):
        getattr(Game(["Ann", "Bob"]), fact)("Nobody")
