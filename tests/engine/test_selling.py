import pytest

from tests.engine.commands import (
    PASS,
    buy,
    buy_private,
    charter,
    exchange,
    offered,
    play,
    refusal,
    sell,
    sell_private,
    status,
    to_act,
)
from tests.engine.positions import Table


def test_shares_fetch_the_current_price_which_then_drops_a_cell_for_each():
    game = Table().corporation("IOW", trains="2+1").stock_round()
    play(game, sell("IOW", 3))
    assert (game.cash("Ann"), game.price("IOW"), charter(game, "IOW")["market"]) == (800, 86, 3)


def test_without_a_train_each_share_fetches_half_rounded_down():
    game = Table().corporation("IOW", price=95).stock_round()
    play(game, sell("IOW", 2))
    assert game.cash("Ann") == 500 + 2 * 47


@pytest.mark.parametrize(("before", "after"), [(36, 31), (40, 31), (150, 134), (158, 150)])
def test_near_either_end_of_the_market_the_first_share_sold_moves_nothing(before, after):
    game = Table().corporation("IOW", price=before).stock_round()
    play(game, sell("IOW", 2))
    assert game.price("IOW") == after


@pytest.mark.parametrize(("phase", "operated"), [(2, False), (8, True)])
def test_a_sale_moves_no_price_before_the_corporation_has_operated_or_from_phase_8_on(phase, operated):
    game = Table(phase=phase).corporation("IOW", operated=operated).stock_round()
    play(game, sell("IOW", 3))
    assert game.price("IOW") == 100


def test_a_marker_that_moves_goes_under_those_on_its_new_cell():
    game = Table().corporation("IOW").corporation("C&N", price=95).stock_round()
    play(game, sell("IOW"))
    assert game.view()["market_order"] == ["C&N", "IOW"]


def test_what_a_player_sold_they_may_buy_again_only_in_the_next_stock_round():
    game = Table().corporation("IOW", Ann=4).privates(Ann="YHC").stock_round()
    play(game, sell("IOW"), sell_private("YHC"), PASS, PASS)
    assert not offered(game, "buy_share") + offered(game, "buy_private")
    play(game, PASS, PASS)
    assert game.round == {"kind": "stock", "turn": 3, "number": 1}
    assert buy("IOW", "market") in game.legal()
    assert buy_private("YHC") in game.legal()


def test_the_bank_pays_a_privates_value_less_30():
    game = Table().privates(Ann="BHC RPSC").stock_round()
    play(game, sell_private("BHC"), sell_private("RPSC"))
    assert (game.cash("Ann"), game.view()["bank_privates"]) == (600, ["BHC", "RPSC"])


def test_a_president_keeps_the_office_on_a_tie():
    game = Table().corporation("IOW", Ann=4, Bob=3).stock_round()
    play(game, sell("IOW"))
    assert game.president("IOW") == "Ann"


def test_of_two_equal_successors_the_first_after_the_old_president_takes_over():
    game = Table(3).corporation("IOW", Ann=2, Bob=3, Cat=2).priority("Bob").stock_round()
    play(game, sell("IOW", 2))
    assert game.president("IOW") == "Cat"


def test_with_no_holder_of_two_shares_the_corporation_is_in_receivership_until_there_is_one():
    game = Table().corporation("IOW", Ann=4, Bob=1).stock_round()
    play(game, sell("IOW", 4), PASS)
    assert (game.president("IOW"), "receivership" in status(game, "IOW")) == (None, True)
    play(game, buy("IOW"))
    assert (game.president("IOW"), "receivership" in status(game, "IOW")) == ("Bob", False)


@pytest.mark.parametrize(
    ("others", "allowed"), [({}, False), ({"Bob": 1}, False), ({"Bob": 2}, True), ({"market": 1}, True)]
)
def test_half_a_presidents_certificate_sells_only_when_somebody_can_give_change(others, allowed):
    game = Table().corporation("IOW", Ann=2, **others).stock_round()
    assert (sell("IOW", 1) in game.legal()) is allowed
    assert sell("IOW", 2) in game.legal()


def over_the_limit(phase=2):
    """Ann has 19 certificates, and the limit for four players is 16."""
    table = Table(4, phase=phase).corporation("IOW", Ann=10).corporation("C&N", Ann=9)
    return table.privates(Ann="BHC CMH").stock_round()


def test_a_player_over_the_certificate_limit_may_only_sell_shares_or_exchange():
    game = over_the_limit()
    assert {offer["type"] for offer in game.legal()} == {"sell_shares", "exchange_private"}
    assert refusal(game, sell_private("BHC")).code == "must_sell"
    play(game, exchange("CMH"), sell("IOW", 3))
    assert PASS in game.legal()


def test_a_player_over_the_limit_who_can_sell_no_more_shares_may_sell_privates_or_pass():
    game = over_the_limit()
    play(game, sell("IOW"), sell("C&N"))
    assert game.view()["players"]["Ann"]["certificates"] == 17
    assert game.legal() == [exchange("CMH"), sell_private("BHC"), sell_private("CMH"), PASS]
    play(game, PASS)
    assert to_act(game) == ("Bob", "trade")


def test_there_is_no_certificate_limit_from_phase_8_on():
    game = over_the_limit(phase=8)
    assert game.view()["certificate_limit"] is None
    assert PASS in game.legal()
    assert offered(game, "par")
