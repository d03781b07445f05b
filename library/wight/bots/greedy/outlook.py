"""What a corporation's near future looks like."""

from typing import Final

from wight.bots.box import OPERATING_ROUNDS, moved
from wight_engine import Game
from wight_engine.box.companies import SHARES
from wight_engine.box.money import GREATEST_RISE, SPACE

# A guess at the run of a corporation that has not made one, by phase.
FIRST_REVENUE: Final = {2: 80, 3: 100, 4: 120, 5: 150, 6: 170, 7: 180, 8: 180, 9: 120}
SOON: Final = 2  # new trains sold


def is_doomed(game: Game, corporation: str) -> bool:
    """Whether it will soon have neither a train nor the cash for one."""
    if game.treasury(corporation) >= game.train_price(game.next_train):
        return False
    trains = game.trains(corporation)
    if not trains:
        return True
    rusts_at = game.rusts_at(trains[-1])
    return rusts_at is not None and rusts_at <= game.trains_sold + SOON


def share_outlook(game: Game, corporation: str) -> float:
    """What one share of a started corporation will have become by the next stock round, dividends included."""
    price, rounds = game.price(corporation) or 0, OPERATING_ROUNDS[game.phase]
    if game.has_floated(corporation) and is_doomed(game, corporation):
        return moved(price, -rounds) * (0.9 if game.trains(corporation) else 0.6)
    revenue = game.revenue(corporation) or FIRST_REVENUE[game.phase]
    if not game.trains(corporation):
        price, rounds = moved(price, -SPACE), rounds - 1
    # One round more than there will be, since a share is kept for longer.
    for _ in range(rounds + 1):
        price = price and moved(price, min(GREATEST_RISE, SPACE * (revenue // price)))
    return price + (rounds + 1) * revenue / SHARES
