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
from tests.engine.positions import COAST, RYDE, Table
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
    (lambda: building(RYDE, cash=60), lay("K5", 743, 2), "Lay tile 743 on K5 (St. Helens) with rotation 2 for £60", 60),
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
    assert hints == [{"text": text, "cost": cost}]
