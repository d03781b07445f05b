"""Offers as complete commands, with a few numbers from each range."""

from typing import Final

from wight_engine.state import State
from wight_engine.types import Command, Offer, Range

# Above the least bid: close together where bids are usually decided.
RAISES: Final[tuple[int, ...]] = (0, 5, 15, 35, 75, 155)


def sampled(state: State, offers: list[Offer]) -> list[Command]:
    """It leaves out the offer of a run, which needs a search."""
    moves: list[Command] = []
    for offer in offers:
        if offer["type"] == "bid":
            amounts = offer["amount"]
            for amount in _within(amounts, [amounts["min"] + more for more in RAISES]):
                moves.append({"type": "bid", "amount": amount})
        elif offer["type"] == "buy_train":
            train = offer["train"]
            if "seller" not in offer:
                moves.append({"type": "buy_train", "train": train})
                continue
            new = state.rules.figures.train_price[train]
            for price in _within(offer["price"], [new // 2, new]):
                moves.append({"type": "buy_train", "train": train, "seller": offer["seller"], "price": price})
        elif offer["type"] != "run_routes":
            moves.append(offer)
    return moves


def _within(allowed: Range, wanted: list[int]) -> list[int]:
    """Both ends of the range, and the wanted numbers that lie between them, rounded down to a step."""
    least, most, step = allowed["min"], allowed["max"], allowed["step"]
    return sorted({least, most, *[number - (number - least) % step for number in wanted if least < number < most]})
