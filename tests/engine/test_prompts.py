"""When a player is asked in a stock round. One prompt too many or too few puts a game from 18xx.games out of step."""

import pytest

from tests.engine.commands import PASS, buy, buy_private, exchange, happened, par, play, sell, sell_private
from tests.engine.positions import Table


def test_a_player_who_can_do_nothing_passes_unasked():
    game = Table().cash(Bob=0).stock_round()
    passes = happened(play(game, PASS), "passed")
    assert [(event["player"], event["automatic"]) for event in passes] == [("Ann", False), ("Bob", True)]


def test_a_purchase_ends_the_turn_and_a_sale_does_not():
    game = Table().corporation("IOW").corporation("C&N", Bob=2).stock_round()
    play(game, sell("IOW"))
    assert game.player == "Ann"
    play(game, buy("C&N"))
    assert game.player == "Bob"


@pytest.mark.parametrize(("cash", "asked"), [(80, True), (79, False)])
def test_twice_the_price_of_a_lone_presidents_certificate_prompts_a_player_who_may_not_buy_it(cash, asked):
    game = Table().corporation("IOW", price=40, par=100, market=2).cash(Ann=cash).stock_round()
    assert (game.player == "Ann" and game.legal() == [PASS]) is asked


@pytest.mark.parametrize(("cash", "asked"), [(108, True), (107, False)])
def test_108_prompts_a_player_while_any_corporation_is_not_started(cash, asked):
    game = Table().cash(Ann=cash).stock_round()
    assert (game.player == "Ann" and game.legal() == [PASS]) is asked


@pytest.mark.parametrize(("cash", "first"), [(80, "Ann"), (79, "Bob")])
def test_80_is_enough_while_a_corporation_is_bankrupt(cash, first):
    assert Table().bankrupt("IOW").cash(Ann=cash).stock_round().player == first


@pytest.mark.parametrize(("cash", "first"), [(1, "Ann"), (0, "Bob")])
def test_any_cash_prompts_a_player_while_the_bank_holds_a_private(cash, first):
    assert Table().privates(bank="RPSC").cash(Ann=cash).stock_round().player == first


def test_a_private_that_the_player_has_just_sold_does_not():
    game = Table().privates(Ann="YHC").cash(Ann=0).stock_round()
    play(game, sell_private("YHC"))
    assert game.player == "Bob"


def test_from_phase_6_a_player_who_buys_a_private_may_still_exchange_and_then_must_pass():
    game = Table(phase=6).corporation("IOW", Bob=2).privates(bank="RPSC").stock_round()
    play(game, buy_private("RPSC"))
    assert game.legal() == [exchange("RPSC"), PASS]
    play(game, exchange("RPSC"))
    assert (game.player, game.legal()) == ("Ann", [PASS])


def test_from_phase_6_a_player_who_starts_a_corporation_is_asked_for_as_long_as_they_own_its_private():
    game = Table(phase=6).corporation("C&N", Bob=2).privates(Ann="CMH RPSC").stock_round()
    play(game, par("IOW", 74), exchange("CMH"))
    assert game.legal() == [exchange("RPSC"), PASS]
    play(game, exchange("RPSC"))
    assert (game.player, game.shares("Ann", "IOW")) == ("Bob", 3)


@pytest.mark.parametrize(
    ("phase", "purchase"),
    [(5, buy_private("YHC")), (6, buy_private("FFC")), (6, buy("C&N")), (6, par("IWNJ", 74))],
)
def test_no_other_purchase_leaves_a_chance_to_exchange(phase, purchase):
    game = Table(phase=phase).corporation("C&N", Bob=5).privates(Ann="CMH RPSC", bank="FFC YHC").stock_round()
    play(game, purchase)
    assert game.player == "Bob"
