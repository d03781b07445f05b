import pytest

from tests.engine.commands import (
    PASS,
    buy,
    buy_private,
    charter,
    exchange,
    lay,
    offered,
    play,
    refusal,
    sell,
    sell_private,
    status,
    to_act,
)
from tests.engine.positions import Table


def startable(game):
    return {offer["corporation"] for offer in offered(game, "par")}


def test_the_ipo_sells_at_par_and_the_market_at_the_full_price_even_without_a_train():
    game = Table().corporation("IOW", price=82, par=90, Ann=4, market=1).stock_round()
    play(game, buy("IOW", "ipo"), buy("IOW", "market"))
    assert (game.cash("Ann"), game.cash("Bob")) == (410, 418)


def test_a_layer_opens_when_a_corporation_below_it_has_operated():
    assert startable(Table().corporation("IOW", operated=False).stock_round()) == {"C&N"}
    assert startable(Table().corporation("IOW").stock_round()) == {"C&N", "IWNJ", "FYN"}


def test_a_layer_opens_at_once_when_an_ipo_below_it_sells_out():
    game = Table().corporation("IOW", Ann=9, operated=False).stock_round()
    play(game, buy("IOW"))
    assert [offer["price"] for offer in offered(game, "par") if offer["corporation"] == "FYN"] == [62, 68, 74, 82]


@pytest.mark.parametrize("holder", ["Bob", "bank"])
def test_the_last_ipo_share_is_reserved_while_a_player_or_the_bank_holds_the_private(holder):
    game = Table().corporation("IOW", Ann=9).privates(**{holder: "RPSC"}).stock_round()
    assert refusal(game, buy("IOW")).code == "share_reserved"


def test_buying_the_ferry_closes_the_other_privates_and_frees_their_shares():
    game = Table(phase=6).corporation("IOW", Ann=9).privates(Ann="BHC", Bob="RPSC", bank="FFC YHC").stock_round()
    play(game, buy_private("FFC"))
    view = game.view()
    assert [player["privates"] for player in view["players"].values()] == [["FFC"], []]
    assert (view["bank_privates"], game.cash("Ann"), game.cash("Bob")) == ([], 300, 500)
    assert buy("IOW") in game.legal()


def test_in_revision_1_a_lone_presidents_certificate_takes_a_share_in_hand_and_twice_the_price_but_costs_one_share():
    def table(cash):
        return Table(revision=1).corporation("IOW", Ann=1, market=2).cash(Ann=cash).stock_round()

    assert refusal(table(199), buy("IOW", "market")).code == "not_enough_cash"
    game = table(200)
    play(game, buy("IOW", "market"))
    assert (game.cash("Ann"), game.president("IOW"), charter(game, "IOW")["market"]) == (100, "Ann", 1)


def test_an_exchange_takes_the_reserved_share_and_the_turn_goes_on():
    game = Table().corporation("IOW", Bob=9).privates(Ann="RPSC").stock_round()
    play(game, exchange("RPSC"))
    assert (game.shares("Ann", "IOW"), game.cash("Ann"), game.player) == (1, 500, "Ann")
    assert offered(game, "par")


def test_a_turn_with_only_an_exchange_is_a_pass():
    game = Table().corporation("IOW", Bob=2).privates(Ann="RPSC").stock_round()
    play(game, exchange("RPSC"), PASS, PASS)
    assert game.round["turn"] == 3


def test_an_earlier_sale_does_not_forbid_an_exchange():
    game = Table().corporation("IOW").privates(Ann="RPSC").stock_round()
    play(game, sell("IOW"), exchange("RPSC"))
    assert game.shares("Ann", "IOW") == 5


def test_a_sale_keeps_the_round_going_and_priority_goes_to_the_player_after_the_last_to_pass():
    game = Table(3).privates(Bob="YHC").stock_round()
    play(game, PASS, sell_private("YHC"), PASS, PASS, PASS)
    assert (game.round["turn"], game.player) == (2, "Bob")
    play(game, PASS)
    assert (game.round["turn"], game.player) == (3, "Cat")


def test_a_corporation_floats_when_players_hold_five_shares_whatever_the_market_holds():
    game = Table().corporation("IOW", price=90, Ann=3, market=1).corporation("C&N", price=90).stock_round()
    play(game, buy("IOW"))
    assert status(game, "IOW") == []
    play(game, buy("IOW"))
    assert (status(game, "IOW"), game.treasury("IOW"), charter(game, "IOW")["tokens"]) == (["floated"], 900, ["I3-0"])
    assert game.view()["market_order"] == ["C&N", "IOW"]


def test_the_president_lays_a_bare_homes_tile_at_once_and_then_the_interrupted_turn_goes_on():
    game = Table().corporation("C&N", Bob=4).privates(Ann="CMH").stock_round()
    play(game, exchange("CMH"))
    assert (game.player, to_act(game)) == ("Bob", ("C&N", "home_tile"))
    assert PASS not in game.legal()
    play(game, lay("F2", 787, 0))
    assert to_act(game) == ("Ann", "trade")


def test_with_no_tile_left_for_its_home_a_corporation_goes_without():
    game = Table().tiles("J6:746:0 E9:746:0").corporation("NGStL", Ann=4).stock_round()
    play(game, buy("NGStL"))
    assert (to_act(game), game.legal()) == (("NGStL", "home_tile"), [PASS])
    play(game, PASS)
    assert to_act(game) == ("Bob", "trade")


def test_once_building_is_closed_a_corporation_floats_with_neither_token_nor_tile():
    game = Table(phase=9).corporation("C&N", Ann=4).stock_round()
    play(game, buy("C&N"))
    assert (status(game, "C&N"), charter(game, "C&N")["tokens"]) == (["floated"], [])
    assert to_act(game) == ("Bob", "trade")
