import pytest

from tests.engine.commands import (
    PASS,
    buy,
    charter,
    happened,
    offered,
    par,
    play,
    route,
    run,
    sell,
    start_and_ruin,
    status,
    to_act,
)
from tests.engine.positions import COAST, EAST, RYDE, Table


def test_a_price_of_0_returns_all_shares_unpaid_and_leaves_the_corporation_its_property():
    game = Table().corporation("IOW", price=7, cash=90, trains="2+1", Ann=4, Bob=2, market=1).stock_round()
    play(game, sell("IOW", 2))
    assert (game.cash("Ann"), game.cash("Bob"), game.view()["market_order"]) == (514, 500, [])
    assert charter(game, "IOW") == {
        "president": None,
        "price": None,
        "sale_price": None,
        "par": None,
        "ipo": 10,
        "market": 0,
        "revenue": 0,
        "cash": 90,
        "trains": ["2+1"],
        "tokens": ["I3-0"],
        "status": ["bankrupt", "operated"],
    }


def test_the_stock_round_starts_again_from_the_player_with_fewest_shares_with_sales_forgotten():
    game = Table(3).corporation("IOW", price=7).corporation("C&N", Ann=3, Bob=2, Cat=1).stock_round()
    play(game, sell("C&N"), sell("IOW", 2))
    assert (game.view()["priority"], game.player) == ("Cat", "Cat")
    play(game, PASS)
    assert buy("C&N", "market") in game.legal()


def test_a_tie_for_fewest_shares_goes_to_the_first_from_the_priority_player_on():
    table = Table(3).corporation("IOW", price=7, Bob=5).corporation("C&N", Bob=2)
    game = table.priority("Bob").stock_round()
    play(game, sell("IOW", 2))
    assert game.player == "Cat"


def test_when_the_new_priority_player_can_do_nothing_play_goes_on_to_the_next():
    game = Table(3).corporation("IOW", price=7).corporation("C&N", Ann=2, Cat=1).cash(Bob=0).stock_round()
    play(game, sell("IOW", 2))
    assert (game.view()["priority"], to_act(game)) == ("Bob", ("Cat", "trade"))


def test_bankruptcy_at_the_dividend_ends_the_turn_before_trains_and_insolvency():
    game = Table().tiles(RYDE).corporation("IOW", price=14, cash=30).corporation("C&N", price=7, Bob=2).operating()
    events = play(game, PASS)
    assert happened(events, "corporation_bankrupted")
    assert (status(game, "IOW"), game.round["kind"]) == (["bankrupt", "operated"], "stock")


def test_a_corporation_starts_again_from_40_and_is_bankrupt_until_it_floats():
    game = Table().bankrupt("IOW", cash=90).stock_round()
    prices = [offer["price"] for offer in offered(game, "par") if offer["corporation"] == "IOW"]
    assert (prices[:4], prices[-1]) == ([40, 44, 47, 50], 100)
    play(game, par("IOW", 44), buy("IOW"), buy("IOW"))
    assert status(game, "IOW") == ["bankrupt", "operated"]
    play(game, buy("IOW"))
    assert (status(game, "IOW"), game.treasury("IOW")) == (["floated", "operated"], 530)
    assert charter(game, "IOW")["tokens"] == ["I3-0"]


def test_a_corporation_can_go_bankrupt_again_before_it_has_floated():
    game = Table().bankrupt("IOW").corporation("IOW", price=7, par=40, Ann=3, operated=True).stock_round()
    assert happened(play(game, sell("IOW", 2)), "corporation_bankrupted")
    assert (game.price("IOW"), game.shares("Ann", "IOW")) == (None, 0)


@pytest.mark.parametrize(("options", "may_start"), [("", False), ("site_rules", True)])
def test_after_two_bankruptcies_in_one_stock_round_a_corporation_must_wait_but_not_on_the_site(options, may_start):
    game = Table(options=options).corporation("IOW", price=7).stock_round()
    play(game, sell("IOW", 2))
    start_and_ruin(game)
    assert (par("IOW", 40) in game.legal()) is may_start
    play(game, PASS, PASS)
    assert (game.round["turn"], par("IOW", 40) in game.legal()) == (3, True)


def test_a_bankrupt_corporations_tokens_block_a_network_but_no_run():
    table = Table(phase=4).tiles(EAST).corporation("IOW", cash=40, trains="4+2")
    game = table.bankrupt("C&N", tokens="J4-0 J6-0").operating("IOW", "token")
    assert game.step == "run"  # J8 is free, but lies beyond them
    assert happened(play(game, run(route("4+2", COAST))), "routes_run")[0]["revenue"] == 100
