"""Offers: what `Game.legal` lists. Most are complete commands; three leave a choice open."""

from typing import Literal, NotRequired, TypedDict

from wight_engine.types.commands import (
    AcceptCommand,
    BuyPrivateCommand,
    BuyShareCommand,
    Command,
    DeclineCommand,
    DiscardTrainCommand,
    DividendCommand,
    ExchangePrivateCommand,
    LayTileCommand,
    ParCommand,
    PassCommand,
    PlaceTokenCommand,
    SellPrivateCommand,
    SellSharesCommand,
)
from wight_engine.types.events import Event


class Range(TypedDict):
    min: int
    max: int
    step: int


class BidOffer(TypedDict):
    type: Literal["bid"]
    amount: Range


class RunRoutesOffer(TypedDict):
    type: Literal["run_routes"]


class BuyTrainOffer(TypedDict):
    """An offer of the depot has neither `seller` nor `price`."""

    type: Literal["buy_train"]
    train: str
    seller: NotRequired[str]
    price: NotRequired[Range]


Offer = (
    PassCommand
    | BidOffer
    | BuyPrivateCommand
    | SellPrivateCommand
    | ExchangePrivateCommand
    | ParCommand
    | BuyShareCommand
    | SellSharesCommand
    | LayTileCommand
    | PlaceTokenCommand
    | RunRoutesOffer
    | DividendCommand
    | BuyTrainOffer
    | AcceptCommand
    | DeclineCommand
    | DiscardTrainCommand
)

# What `Game.apply` is declared to take, so that an offer can be passed straight back.
# An offer whose choice is still open is refused at run time.
CommandLike = Command | Offer


class Hint(TypedDict):
    """`cost` is what the one who acts pays: the least of a range, and negative for income.

    `text` is the `label`, followed by the texts of the `effects`: the notable events that the move sets off.
    """

    text: str
    label: str
    cost: int
    effects: list[Event]
    serious: bool
