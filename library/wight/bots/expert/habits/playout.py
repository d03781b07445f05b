"""Playing the sketch on, with every player following their habits."""

from wight.bots.expert.habits import auction, dividends, stock, trains
from wight.bots.expert.sketch import operating, trading
from wight.bots.expert.sketch.ledger import BID, BUILD, CHOOSE, DIVIDEND, OVER, RUN, TRADE, TRAINS, Ledger
from wight.bots.expert.sketch.moves import Move


def habitual_move(ledger: Ledger) -> Move:
    """At a step that needs a decision."""
    step = ledger.step
    if step == TRADE:
        return stock.trade(ledger)
    if step == TRAINS:
        return trains.buy(ledger)
    if step == DIVIDEND:
        return dividends.declare(ledger)
    return auction.bid(ledger) if step == BID else auction.choose(ledger)


def make(ledger: Ledger, move: Move) -> None:
    step = ledger.step
    if step == TRADE:
        trading.trade(ledger, move)
    elif step == TRAINS:
        operating.buy_train(ledger, move)
    elif step == DIVIDEND:
        operating.declare(ledger, move)
    elif step == CHOOSE:
        trading.choose(ledger, move)
    else:
        trading.bid(ledger, move)


def play_through(ledger: Ledger, last_turn: int) -> None:
    """To the end of that turn's operating rounds, or of the game."""
    while ledger.step != OVER and ledger.turn <= last_turn:
        if ledger.step == BUILD:
            operating.build(ledger)
        elif ledger.step == RUN:
            operating.run(ledger)
        else:
            make(ledger, habitual_move(ledger))
        ledger.moves += 1
