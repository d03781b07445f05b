"""What a corporation's near future looks like."""

from typing import Final

from wight.bots.box import moved
from wight_engine.box.companies import SHARES
from wight_engine.box.money import GREATEST_RISE, SPACE
from wight_engine.rules.operating import depot
from wight_engine.state import Corporation, State

# A guess at the run of a corporation that has not made one, by phase.
FIRST_REVENUE: Final = {2: 80, 3: 100, 4: 120, 5: 150, 6: 170, 7: 180, 8: 180, 9: 120}
SOON: Final = 2  # new trains sold


def is_doomed(state: State, corporation: Corporation) -> bool:
    """Whether it will soon have neither a train nor the cash for one."""
    if corporation.cash >= depot.next_price(state):
        return False
    if not corporation.trains:
        return True
    rusts_at = depot.rusts_at(state, corporation.trains[-1])
    return rusts_at is not None and rusts_at <= state.trains_sold + SOON


def share_outlook(state: State, corporation: Corporation) -> float:
    """What one share of a started corporation will have become by the next stock round, dividends included."""
    price, rounds = corporation.price, state.phase.operating_rounds
    if corporation.floated and is_doomed(state, corporation):
        return moved(price, -rounds) * (0.9 if corporation.trains else 0.6)
    revenue = corporation.revenue or FIRST_REVENUE[state.phase.number]
    if not corporation.trains:
        price, rounds = moved(price, -SPACE), rounds - 1
    # One round more than there will be, since a share is kept for longer.
    for _ in range(rounds + 1):
        price = price and moved(price, min(GREATEST_RISE, SPACE * (revenue // price)))
    return price + (rounds + 1) * revenue / SHARES
