"""The facts about the components that the bots look up often."""

from itertools import accumulate
from typing import NamedTuple

from wight.types import PrivateInfo
from wight_engine import components

BOX = components()
CORPORATIONS: tuple[str, ...] = tuple(BOX["corporations"])
PRICES: list[int] = BOX["market"]["prices"]
CELL = {price: cell for cell, price in enumerate(PRICES)}
PRIVATES: dict[str, PrivateInfo] = BOX["privates"]
OPERATING_ROUNDS: dict[int, int] = {int(phase): rules["operating_rounds"] for phase, rules in BOX["phases"].items()}
NEVER = 99


class Train(NamedTuple):
    price: int
    rusts_at: int  # the number of new trains sold at which it is gone


def _trains() -> dict[str, Train]:
    trains = BOX["trains"]
    firsts = dict(zip(trains, accumulate((train["count"] or 0 for train in trains.values()), initial=1), strict=False))
    return {
        name: Train(train["price"], NEVER if train["rusted_by"] is None else firsts[train["rusted_by"]])
        for name, train in trains.items()
    }


TRAINS = _trains()


def moved(price: int, cells: int) -> int:
    """The price that many cells further up the market, or down."""
    return PRICES[max(0, min(CELL[price] + cells, len(PRICES) - 1))]
