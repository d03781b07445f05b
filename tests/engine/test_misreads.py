"""Arguments that could be taken for something that they are not."""

import json

import pytest

from tests.engine.commands import bid, refusal, route, run
from tests.engine.positions import NAMES, RYDE, Table
from wight_engine import Game, InvalidSetup, box_contents


def test_a_dictionary_of_options_turns_on_those_that_are_true():
    assert Game(NAMES, {"two_player_map": False, "re_enter_hexes": True}).options == ("re_enter_hexes",)
    assert box_contents({"two_player_map": False}) == box_contents()


@pytest.mark.parametrize("options", [{"two_player_map": "false"}, {"two_player_map": None}, {"small": False}])
def test_a_dictionary_with_anything_else_is_refused_by_name(options):
    with pytest.raises(InvalidSetup, match=next(iter(options))):
        Game(NAMES, options)


@pytest.mark.parametrize("twin", ["Ann  Lee", "Ann\u00a0Lee", "Ann \u200bLee", "A\u2060nn Lee\ufeff", "Ann\u202fLee"])
def test_names_that_look_alike_are_one_name_at_a_new_table_but_old_games_still_open(twin):
    with pytest.raises(InvalidSetup, match="Two players"):
        Game(["Ann Lee", twin])
    old = Game(["Ann Lee", twin], revision=1)
    assert Game.restore(old.snapshot()).opening_events()[0]["players"] == ["Ann Lee", twin]


@pytest.mark.parametrize("kind", ["int8", "uint8", "int64", "uint64"])
def test_numpys_integers_are_whole_numbers_and_stay_out_of_the_game(kind):
    numpy = pytest.importorskip("numpy")
    whole = getattr(numpy, kind)
    game, plain = Game(numpy.array(NAMES), revision=whole(2)), Game(NAMES)
    assert repr((game.apply(bid(whole(127))), game.snapshot())) == repr((plain.apply(bid(127)), plain.snapshot()))
    assert refusal(game, bid(numpy.True_)).code == "malformed_command"

    game = Table().tiles(RYDE).corporation("IOW", trains="2+1").operating("IOW", "run")
    assert game.best_run(budget=whole(100)) == game.best_run(budget=100)
    events = game.apply(run(route(numpy.str_("2+1"), "I3-0 J4-0", halts=whole(0))))
    assert repr(events) == repr(json.loads(json.dumps(events)))
