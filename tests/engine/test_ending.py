import inspect
import sys

import pytest

from tests.engine.commands import PASS, PAY_OUT, buy, happened, play, play_quietly, route, run, sell, sell_private
from tests.engine.positions import RYDE, Table, five_railways

TO_RYDE = run(route("3+2", "I3-0 J4-0"))  # £50


def ended(game):
    return game.result["reason"], game.round["kind"], game.round["number"]


def near_the_top(cash):
    """IOW's payout of £330 gives Ann £165, and takes its price to £340. C&N's gives Bob £15."""
    table = Table(phase=5).tiles("I3:786:0 J4:771:0 J6:770:3 J8:777:3 I5:765:1 H6:8:4 H8:764:2 G7:775:0", "F2:787:0")
    table.corporation("IOW", price=320, trains="3+2 5+3 5+3", tokens="J4-0")
    return table.corporation("C&N", Bob=5, trains="3+2").cash(Ann=cash, Bob=0)


def test_a_players_value_is_cash_privates_and_shares():
    game = Table().corporation("IOW", price=110, trains="2+1").privates(Ann="YHC").stock_round()
    assert game.value("Ann") == 500 + 50 + 5 * 110


def test_without_a_train_each_certificate_counts_half_rounded_down():
    game = Table().corporation("IOW", price=95, Ann=3, Bob=2).stock_round()
    assert (game.value("Ann"), game.value("Bob")) == (500 + 95 + 47, 500 + 47 + 47)


@pytest.mark.parametrize(("operated", "each"), [(False, 100), (True, 50)])
def test_with_non_operated_full_value_shares_count_and_sell_in_full_until_the_first_turn(operated, each):
    game = Table(options="non_operated_full_value").corporation("IOW", operated=operated).stock_round()
    assert game.value("Ann") == 500 + 5 * each
    play(game, sell("IOW"))
    assert game.cash("Ann") == 500 + each


@pytest.mark.parametrize(("cash", "ending"), [(9475, None), (9476, "bank")])
def test_the_bank_breaks_when_a_dividend_leaves_the_players_more_than_10000(cash, ending):
    game = Table(phase=3).tiles(RYDE).corporation("IOW", cash=300, trains="3+2").cash(Ann=cash).operating("IOW", "run")
    play(game, TO_RYDE, PAY_OUT)
    assert game.view()["ending"] == ending
    play(game, PASS)
    assert game.is_over is bool(ending)


def test_private_income_breaks_the_bank_only_at_the_next_dividend_even_an_empty_one():
    game = Table(phase=3).corporation("IOW").privates(Ann="RPSC").cash(Ann=9500).operating()
    assert game.view()["ending"] is None
    play(game, PASS)
    assert ended(game) == ("bank", "operating", 1)


@pytest.mark.parametrize("sale", [sell("IOW"), sell_private("YHC")])
def test_a_bank_that_breaks_in_a_stock_round_stays_broken_and_ends_the_next_operating_round(sale):
    table = Table(phase=3).corporation("IOW", trains="3+2").corporation("C&N", Bob=2).privates(Ann="YHC")
    game = table.cash(Ann=9500).stock_round()
    assert happened(play(game, sale), "end_triggered")[0]["text"].endswith("ends with the next operating round.")
    play(game, buy("C&N"))
    play_quietly(game)
    assert ended(game) == ("bank", "operating", 1)


def test_a_price_of_340_ends_the_game_once_all_have_had_their_turn_in_this_operating_round():
    game = near_the_top(cash=0).operating()
    events = play_quietly(game)
    assert [event["corporation"] for event in happened(events, "dividend_paid")] == ["IOW", "C&N"]
    assert (ended(game), game.price("IOW")) == (("stock_market", "operating", 1), 340)


@pytest.mark.parametrize("cash", [9830, 9990], ids=["340 first", "both at once"])
def test_the_stock_market_is_the_reason_unless_the_bank_broke_before(cash):
    game = near_the_top(cash).operating()
    play_quietly(game)
    assert game.cash("Ann") + game.cash("Bob") > 10_000
    assert game.result["reason"] == "stock_market"


def test_the_bank_is_the_reason_when_it_broke_before_a_price_reached_340():
    game = near_the_top(cash=10_000).stock_round()
    play(game, PASS, sell("C&N"))
    play_quietly(game)
    assert (game.result["reason"], game.price("IOW")) == ("bank", 340)


def test_nationalisation_does_not_begin_when_the_broken_bank_ends_the_game_at_that_moment():
    game = five_railways(Table(phase=9)).cash(Ann=10_000).operating()
    assert not happened(play_quietly(game), "nationalisation_began")
    assert ended(game) == ("bank", "operating", 1)


@pytest.mark.parametrize(("without", "reason"), [("", "bank"), ("S&C", "nationalisation")])
def test_after_the_bank_broke_in_a_stock_round_nationalisation_has_one_round_and_wins_if_it_completes(without, reason):
    game = five_railways(Table(phase=9), without).cash(Ann=9500).stock_round()
    play(game, sell("C&N"))
    assert len(happened(play_quietly(game), "corporation_nationalised")) == 2
    assert ended(game) == (reason, "operating", 1)


def test_the_bank_cannot_break_during_nationalisation():
    game = five_railways(Table(phase=9).nationalisation()).cash(Ann=10_000).operating()
    assert not happened(play_quietly(game), "end_triggered")
    assert ended(game) == ("nationalisation", "operating", 2)


def test_turn_100_ends_with_its_stock_round_before_priority_moves_and_a_tie_is_shared():
    game = Table(turn=100).privates(Ann="BHC").stock_round()
    events = play(game, sell_private("BHC"), PASS, PASS, PASS)
    assert game.result == {"reason": "turn_limit", "scores": {"Ann": 500, "Bob": 500}, "winners": ["Ann", "Bob"]}
    assert events[-1]["text"] == "Turn 100 is the last. Ann and Bob share the win, with £500."
    assert (game.view()["priority"], game.view()["to_act"], game.legal()) == ("Ann", None, [])


def test_one_command_can_run_through_all_the_turns_that_are_left_without_recursion():
    game = Table().privates(Ann="BHC").cash(Ann=0, Bob=0).stock_round()
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + 50)
    try:
        events = game.apply(sell_private("BHC"))
    finally:
        sys.setrecursionlimit(limit)
    assert len(happened(events, "round_started")) == 2 * 98
    assert ended(game) == ("turn_limit", "stock", 1)


def test_the_view_gives_a_value_in_its_parts_and_what_the_bank_has_left():
    table = Table().corporation("IOW", price=95, Ann=3, Bob=2).corporation("C&N", price=110, trains="2+1")
    view = table.privates(Ann="YHC").stock_round().view()
    ann = view["players"]["Ann"]
    assert (ann["holding_values"], ann["private_value"]) == ({"IOW": 95 + 47, "C&N": 550}, 50)
    assert ann["value"] == 500 + 142 + 550 + 50
    assert [view["corporations"][each]["sale_price"] for each in ("IOW", "C&N", "FYN")] == [47, 110, None]
    assert view["bank_cash"] == 10_000 - 1000
