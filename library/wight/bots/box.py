"""The facts about the components that the bots look up often. What house rules can change, they ask the game."""

from typing import Final

from wight.types import PrivateInfo
from wight_engine import box_contents

BOX: Final = box_contents()
CORPORATIONS: Final[tuple[str, ...]] = tuple(BOX["corporations"])
PRICES: Final[list[int]] = BOX["market"]["prices"]
CELL: Final = {price: cell for cell, price in enumerate(PRICES)}
PRIVATES: Final[dict[str, PrivateInfo]] = BOX["privates"]


def moved(price: int, cells: int) -> int:
    """The price that many cells further up the market, or down."""
    return PRICES[max(0, min(CELL[price] + cells, len(PRICES) - 1))]
