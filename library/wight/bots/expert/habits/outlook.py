"""What a share can expect of the next set of operating rounds."""

from typing import Final

from wight.bots.expert.sketch.fleet import LARGEST, bigger_than, biggest, has_room, others, smallest, with_train
from wight.bots.expert.sketch.ledger import Corporation, Ledger, Player
from wight.bots.expert.sketch.market import after_paying_out, moved
from wight.bots.expert.sketch.numbers import COLOUR, NEVER, NOBODY, ROUNDS, TRAIN_LIMIT
from wight_engine.box.companies import SHARES
from wight_engine.box.money import SPACE

FAR_OFF: Final = 7.0  # new trains to be sold, before which rust is no worry
BUILDING_TURNS: Final = 1.5  # before the average run of the next rounds


def risk_of(ledger: Ledger, corporation: Corporation, cash: int) -> float:
    """From 0 to 1: how near it is to having neither a train nor the cash for one."""
    nearness = 1.0
    if corporation.fleet:
        nearness -= (ledger.numbers.rusts_at[biggest(corporation.fleet)] - ledger.trains_sold - 1) / FAR_OFF
    price = ledger.numbers.train_price[ledger.next_train()]
    if nearness <= 0.0 or cash >= price:
        return 0.0
    return nearness * (1.0 - 0.6 * cash / price)


def expected_run(ledger: Ledger, corporation: Corporation, fleet: int) -> float:
    """After a little more building."""
    revenue = ledger.run(corporation, fleet)
    if ledger.building_closed or not fleet:
        return revenue
    growth, colour, size = ledger.growth, COLOUR[ledger.phase], biggest(fleet)
    ceiling = growth.ceiling[size] * growth.by_colour[colour] * growth.by_corporation[corporation.index]
    gap = ceiling - ledger.run_alone(corporation, size)
    return revenue + gap * growth.rate[colour] * BUILDING_TURNS if gap > 0.0 else revenue


def update_outlooks(ledger: Ledger) -> None:
    if not ledger.has_outlooks:
        ledger.has_outlooks = True
        for corporation in ledger.corporations:
            if corporation.par:
                _update(ledger, corporation)


def _update(ledger: Ledger, corporation: Corporation) -> None:
    cash = corporation.cash + (0 if corporation.floated else SHARES * corporation.par)
    size, fleet, price = ledger.next_train(), corporation.fleet, corporation.price
    later = fleet
    if cash >= ledger.numbers.train_price[size] and has_room(fleet, TRAIN_LIMIT[ledger.phase]):
        later = with_train(fleet, size)
    first = expected_run(ledger, corporation, fleet)
    then = first if later == fleet else expected_run(ledger, corporation, later)
    dividends, revenue = 0.0, first
    for _ in range(1 if ledger.ending else ROUNDS[ledger.phase] + 1):
        price = after_paying_out(price, int(revenue)) if revenue > 0.0 else moved(price, -SPACE)
        dividends, revenue = dividends + revenue, then
    corporation.dividends, corporation.rise = dividends / SHARES, float(price - corporation.price)
    corporation.risk, corporation.is_stranded = risk_of(ledger, corporation, cash), not later
    is_lasting = later != 0 and ledger.numbers.rusts_at[biggest(later)] == NEVER
    corporation.lasting = then / SHARES if is_lasting else 0.0
    corporation.fading = _fading(ledger, corporation)
    corporation.support = _support(ledger, corporation) if corporation.risk else 0.0
    corporation.potential = ledger.run_alone(corporation, min(size + 1, LARGEST)) / SHARES


def _fading(ledger: Ledger, corporation: Corporation) -> float:
    """The dividend of the trains that will rust next, the more the sooner they will."""
    fleet = corporation.fleet
    until_rust = ledger.numbers.rusts_at[smallest(fleet)] - ledger.trains_sold
    if until_rust > FAR_OFF:
        return 0.0
    lost = ledger.run(corporation, fleet) - ledger.run(corporation, bigger_than(fleet, smallest(fleet)))
    return lost / SHARES * ROUNDS[ledger.phase] * 2.0 / (1.0 + until_rust)


def _support(ledger: Ledger, corporation: Corporation) -> float:
    """From 0 to 1: how much of a train the president's other corporations could spare it."""
    price, spare = ledger.numbers.train_price[ledger.next_train()], 0
    for sister in ledger.corporations:
        if sister.president == corporation.president != NOBODY and sister is not corporation:
            spare += sister.cash if sister.floated else SHARES * sister.par
            spare += price if biggest(others(sister.fleet)) > biggest(corporation.fleet) else 0
    return min(1.0, spare / price)


def share_worth(player: Player, corporation: Corporation) -> float:
    habits, price = player.habits, float(corporation.price)
    worth = price + habits.dividends * corporation.dividends + habits.rise * corporation.rise
    worth += habits.permanent * corporation.lasting + habits.potential * corporation.potential
    worth += habits.treasury * (corporation.cash / SHARES if corporation.floated else float(corporation.par))
    worth -= (habits.risk - habits.support * corporation.support) * corporation.risk * (price + corporation.dividends)
    worth += 100.0 * habits.flat - habits.fading * corporation.fading
    if corporation.is_stranded:
        worth -= habits.trainless * price
    if corporation.president == player.seat:
        worth += habits.own * price
    if corporation.president == NOBODY:
        return worth - 0.5 * corporation.dividends
    return worth + habits.commitment * price * (corporation.held[corporation.president] / SHARES - 0.5)
