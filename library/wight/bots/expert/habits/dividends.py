"""Dividends: withhold when the treasury needs the money more than the president does."""

from wight.bots.expert.habits.assets import cash_worth, fleet_worth, stake_in
from wight.bots.expert.habits.outlook import risk_of
from wight.bots.expert.sketch import moves
from wight.bots.expert.sketch.fleet import has_room, with_train
from wight.bots.expert.sketch.ledger import Ledger
from wight.bots.expert.sketch.market import after_paying_out, moved
from wight.bots.expert.sketch.moves import Move
from wight.bots.expert.sketch.numbers import TRAIN_LIMIT
from wight_engine.box.companies import SHARES
from wight_engine.box.money import SPACE


def declare(ledger: Ledger) -> Move:
    corporation, revenue = ledger.acting, ledger.revenue
    fallen = moved(corporation.price, -SPACE)
    if ledger.ending or not fallen:
        return moves.PAYING_OUT
    player = ledger.players[corporation.president]
    habits, fleet, cash = player.habits, corporation.fleet, corporation.cash + ledger.subsidy
    stake, size = stake_in(player, corporation), ledger.next_train()
    price = ledger.numbers.train_price[size]

    saved = cash_worth(ledger, habits, corporation, fleet, cash + revenue)
    gain = habits.withhold_cash * (saved - cash_worth(ledger, habits, corporation, fleet, cash))
    gain += revenue * (habits.withhold + habits.withhold_at_risk * risk_of(ledger, corporation, cash))
    if not ledger.rounds_left:
        gain += revenue * habits.withhold_before_trading
    if cash < price <= cash + revenue and has_room(fleet, TRAIN_LIMIT[ledger.phase]):
        better = fleet_worth(ledger, habits, corporation, with_train(fleet, size))
        gain += habits.withhold_to_buy * stake * (better - fleet_worth(ledger, habits, corporation, fleet))
    for sister in ledger.corporations:
        is_sister = sister.president == player.seat and sister is not corporation and sister.floated
        if is_sister and cash < price - sister.cash <= cash + revenue:
            gain += habits.withhold_for_sister * price * risk_of(ledger, sister, sister.cash)
    fall = after_paying_out(corporation.price, revenue) - fallen
    loss = stake * (revenue + habits.withhold_price * SHARES * fall)
    return moves.WITHHOLDING if gain > loss else moves.PAYING_OUT
