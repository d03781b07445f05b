"""The auction: bid up to what the best item is worth above the others, and keep the cash to float."""

from typing import Final

from wight.bots.expert.habits.style import Habits
from wight.bots.expert.sketch import moves
from wight.bots.expert.sketch.ledger import Ledger, Player
from wight.bots.expert.sketch.moves import Move
from wight.bots.expert.sketch.numbers import EXCHANGES_FOR, PARS, PRIVATE_BIT
from wight.bots.expert.sketch.trading import FIRST_PRESIDENCY
from wight_engine.box.companies import PRESIDENT_SHARES, PRIVATES, SHARES_TO_FLOAT
from wight_engine.box.money import BID_STEP

ITEMS: Final = FIRST_PRESIDENCY + 2
HUNDRED: Final = 100.0
INCOMES: Final = 4  # how many of a private's incomes a bidder counts on
MOST_EXTRA: Final = 500  # for a private that house rules enrich: bids rise by the least step, and must end soon
PRINTED: Final = [INCOMES * private.income - private.value // 2 for private in PRIVATES.values()]


def bid(ledger: Ledger) -> Move:
    amount = ledger.bid + BID_STEP
    return Move(moves.RAISE, 0, amount) if room_to_bid(ledger) >= 0.0 else moves.PASSING


def room_to_bid(ledger: Ledger) -> float:
    """How far the player's limit is above the least bid."""
    player, amount = ledger.players[ledger.seat], ledger.bid + BID_STEP
    spare, best, total, count = _spare_cash(ledger, player) - amount, -HUNDRED, 0.0, 0
    for item in range(ITEMS):
        if ledger.items >> item & 1 and amount + _cost(ledger, item) <= player.cash:
            worth = _worth(ledger, player, item, spare)
            best, total, count = max(best, worth), total + max(worth, 0.0), count + 1
    rest = (total - max(best, 0.0)) / (count - 1) if count > 1 else 0.0
    return best - player.habits.patience * rest - amount


def choose(ledger: Ledger) -> Move:
    player = ledger.players[ledger.seat]
    spare, choice, best = _spare_cash(ledger, player), -1, 0.0
    for item in range(ITEMS):
        if ledger.items >> item & 1:
            cost = _cost(ledger, item)
            worth = _worth(ledger, player, item, spare) if cost <= player.cash else -1e6 - cost
            if choice < 0 or worth > best:
                choice, best = item, worth
    if choice < FIRST_PRESIDENCY:
        return Move(moves.BUY_PRIVATE, choice)
    corporation = choice - FIRST_PRESIDENCY
    par = PARS[corporation][0]
    for each in PARS[corporation]:
        if SHARES_TO_FLOAT * each <= spare * player.habits.opening_par and PRESIDENT_SHARES * each <= player.cash:
            par = each
    return Move(moves.START, corporation, par)


def _cost(ledger: Ledger, item: int) -> int:
    if item < FIRST_PRESIDENCY:
        return ledger.numbers.private_value[item]
    return PRESIDENT_SHARES * PARS[item - FIRST_PRESIDENCY][0]


def _spare_cash(ledger: Ledger, player: Player) -> int:
    spare = player.cash
    for index in range(ITEMS - FIRST_PRESIDENCY):
        if ledger.corporations[index].president == player.seat:
            spare -= (SHARES_TO_FLOAT - PRESIDENT_SHARES) * ledger.corporations[index].par
    return spare


def _worth(ledger: Ledger, player: Player, item: int, spare: int) -> float:
    habits, numbers, outlay = player.habits, ledger.numbers, _cost(ledger, item)
    worth = HUNDRED * _bargain(habits, item)
    if item < FIRST_PRESIDENCY:
        richer = INCOMES * numbers.private_income[item] - numbers.private_value[item] // 2 - PRINTED[item]
        worth += min(richer, MOST_EXTRA)
        if ledger.corporations[EXCHANGES_FOR[item]].president == player.seat:
            worth += HUNDRED * habits.pair
    else:
        index = item - FIRST_PRESIDENCY
        outlay = SHARES_TO_FLOAT * PARS[index][0]
        if player.privates & PRIVATE_BIT[index]:
            worth += HUNDRED * habits.pair
        if ledger.corporations[1 - index].president == player.seat:
            worth += HUNDRED * habits.second_presidency
    return worth - habits.stretch * max(0, outlay - spare)


def _bargain(habits: Habits, item: int) -> float:
    if item >= FIRST_PRESIDENCY:
        return habits.cowes if item == FIRST_PRESIDENCY else habits.isle
    return habits.bhc if item == 0 else habits.yhc if item == 1 else habits.cmh if item == 2 else habits.rpsc
