import pytest

from tests.engine.commands import (
    ACCEPT,
    DECLINE,
    PASS,
    PAY_OUT,
    WITHHOLD,
    buy,
    buy_private,
    buy_train,
    discard,
    exchange,
    lay,
    par,
    route,
    run,
    sell,
    sell_private,
    token,
)
from tests.engine.positions import COAST, NEWPORT, RYDE, Table
from tests.engine.refusals import after, asking, auction, building, has_bought, placing, running, shopping, trading


def paying():
    return after(running(), run(route("4+2", COAST)))


# fmt: off
HINTS = [
    (auction, {"type": "bid"}, "Bid £5 to £970", 5),
    (auction, PASS, "Pass", 0),
    (lambda: Table().stock_round(), par("IOW", 90), "Start IOW at £90, for £180", 180),
    (trading, buy("C&N"), "Buy a share of C&N from the IPO for £100", 100),
    (trading, sell("IOW", 2), "Sell 2 shares of IOW for £100", -100),
    (trading, buy_private("YHC"), "Buy the Yarmouth Harbour Company for £50", 50),
    (trading, sell_private("CMH"), "Sell the Cowes Marina and Harbour for £60", -60),
    (trading, exchange("CMH"), "Exchange the Cowes Marina and Harbour for a share of C&N", 0),
    (has_bought, PASS, "End the turn", 0),
    (lambda: building(phase=6, trains="4+2 5+3 8+4"), discard("8+4"), "Discard an 8+4", 0),
    (lambda: building(RYDE, cash=60), lay("K5", 743, 2), "Lay tile 743 on K5 (St. Helens) with rotation 2 for £60: "
        "north-west to Ryde and south-east to Bembridge", 60),
    (building, PASS, "Lay no track", 0),
    (placing, token("J6-0"), "Place a token in Brading (J6-0) for £100", 100),
    (running, {"type": "run_routes"}, "Run the trains", 0),
    (paying, PAY_OUT, "Pay out £100, which is £10 a share", 0),
    (paying, WITHHOLD, "Withhold £100", -100),
    (lambda: shopping(cash=300), buy_train("3+2"), "Buy a 3+2 from the depot for £300", 300),
    (shopping, {"type": "buy_train", "seller": "C&N"}, "Buy a 2+1 from C&N for £10 to £240", 10),
    (asking, ACCEPT, "Sell C&N's 2+1 to IOW for £50", -50),
    (asking, DECLINE, "Keep C&N's 2+1", 0),
]
# fmt: on


@pytest.mark.parametrize(("position", "offer", "text", "cost"), HINTS, ids=[hint[2] for hint in HINTS])
def test_a_hint_labels_an_offer_and_gives_its_cost(position, offer, text, cost):
    game = position()
    hints = [hint for each, hint in zip(game.legal(), game.hints(), strict=True) if offer.items() <= each.items()]
    assert [(hint["label"], hint["cost"]) for hint in hints] == [(text, cost)]


def hint_of(game, offer):
    return game.hints()[game.legal().index(offer)]


def effects(hint):
    return [effect["type"] for effect in hint["effects"]]


def test_the_two_cities_of_newport_are_told_apart():
    game = Table(phase=3).tiles(NEWPORT).corporation("IWNJ", cash=100, trains="3+2").operating("IWNJ", "token")
    assert [hint_of(game, token(city))["text"] for city in ("G5-0", "G5-1")] == [
        "Place a token in the £50 city of Newport (G5-0) that has track south-west to Carisbrooke, north-west to "
        "Cement Mills, north to Whippingham and north-east to Wooton & Havenstreet for £40",
        "Place a token in the £30 city of Newport (G5-1) that has track south to Merstone for £40",
    ]


def test_a_sale_names_the_new_price_and_a_presidency_that_is_lost():
    game = Table().corporation("IOW", trains="2+1", Ann=4, Bob=3).stock_round()
    before, one, two = game.view(), hint_of(game, sell("IOW", 1)), hint_of(game, sell("IOW", 2))
    assert (effects(one), one["serious"], two["serious"]) == (["price_moved"], False, True)
    assert "Bob becomes president of IOW. You lose the presidency." in two["text"]
    assert game.view() == before
    game.apply(sell("IOW", 1))
    assert one["text"] == f"Sell a share of IOW for £100. IOW's price falls from £100 to £{game.price('IOW')}."


def test_winning_a_presidency_is_named_but_not_serious():
    table = Table().corporation("IOW", trains="2+1", Ann=3, Bob=3)
    table.state.corporations["IOW"].president = 1
    hint = hint_of(table.stock_round(), buy("IOW"))
    assert (hint["text"].partition(". ")[2], hint["serious"]) == ("Ann becomes president of IOW.", False)


def test_a_bankruptcy_is_named():
    hint = hint_of(Table().corporation("IOW", price=7, trains="2+1", Ann=4, Bob=2).stock_round(), sell("IOW", 2))
    assert ("corporation_bankrupted" in effects(hint), "IOW is bankrupt" in hint["text"], hint["serious"]) == (1, 1, 1)


def test_a_train_names_its_phase_and_the_trains_that_rust():
    table = Table(phase=5, depot="6+3").corporation("IOW", cash=900, trains="3+2")
    hint = hint_of(table.operating("IOW", "trains"), buy_train("6+3"))
    assert {"phase_started", "trains_rusted", "private_offered"} <= set(effects(hint))
    assert ("The 3+2 trains of IOW rust." in hint["text"], hint["serious"]) == (True, True)


def test_the_ferry_names_the_privates_that_it_closes():
    game = Table(phase=6).privates(bank="FFC", Bob="CMH YHC").stock_round()
    hint = hint_of(game, buy_private("FFC"))
    assert ({effect["private"] for effect in hint["effects"]}, hint["serious"]) == ({"CMH", "YHC"}, True)


def test_building_is_not_blamed_for_the_fall_of_a_corporation_without_a_train():
    game = building(trains="", cash=300)
    assert [hint["text"] for hint in game.hints() if hint["effects"]] == []
    assert "price_moved" in [event["type"] for event in game.apply(PASS)]


def test_a_fall_for_want_of_a_route_says_so():
    text = hint_of(building(), PASS)["text"]
    assert text.startswith("Lay no track. With no route to run, IOW's price falls from £100 to £")


def test_a_bankruptcy_that_no_building_prevents_is_still_named():
    hint = hint_of(building(trains="", price=7), PASS)
    assert (effects(hint), hint["serious"]) == (["price_moved", "corporation_bankrupted"], True)
    assert "With no train to run, whatever it builds, IOW's price falls" in hint["text"]
