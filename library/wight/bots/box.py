"""What the bots know by heart about the components, taken from the engine's public list of them."""

from itertools import accumulate
from typing import NamedTuple

from wight.bots.bot import Json
from wight_engine import components

BOX = components()
CORPORATIONS: tuple[str, ...] = tuple(BOX["corporations"])
PRICES: list[int] = BOX["market"]["prices"]
CELL = {price: cell for cell, price in enumerate(PRICES)}
PRIVATES: dict[str, Json] = BOX["privates"]
OPERATING_ROUNDS: dict[int, int] = {int(phase): rules["operating_rounds"] for phase, rules in BOX["phases"].items()}
SHARES = 10
SHARES_TO_FLOAT = 5
NEVER = 99


class Train(NamedTuple):
    price: int
    cities: int
    rusts_at: int  # the number of new trains sold at which it is gone


def _trains() -> dict[str, Train]:
    trains = BOX["trains"]
    firsts = dict(zip(trains, accumulate((train["count"] or 0 for train in trains.values()), initial=1), strict=False))
    return {
        name: Train(train["price"], int(name.partition("+")[0]), firsts.get(train["rusted_by"], NEVER))
        for name, train in trains.items()
    }


TRAINS = _trains()


def moved(price: int, cells: int) -> int:
    """The price that many cells further up the market, or down."""
    return PRICES[max(0, min(CELL[price] + cells, len(PRICES) - 1))]
