"""Offers: what `Game.legal` lists. Most are complete commands; three leave a choice open."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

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
    TrainType,
)
from wight_engine.types.events import Event
from wight_engine.types.words import HintCode


class Range(TypedDict):
    """The numbers that a command may choose from."""

    min: Annotated[int, "The lowest."]
    max: Annotated[int, "The highest."]
    step: Annotated[int, "The distance from one to the next."]


class BidOffer(TypedDict):
    """Bid any amount in the range."""

    type: Literal["bid"]
    amount: Annotated[Range, "The legal bids."]


class RunRoutesOffer(TypedDict):
    """Run trains: add `routes`, drawn on `state.run` or taken from a best run."""

    type: Literal["run_routes"]


class BuyTrainOffer(TypedDict):
    """Buy a train from the depot, or from another corporation at any price in the range."""

    type: Literal["buy_train"]
    train: TrainType
    seller: NotRequired[Annotated[str, "The corporation to buy from. Left out for the depot."]]
    price: NotRequired[Annotated[Range, "The legal prices. Left out for the depot."]]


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
    """A label for the offer at the same place in `legal`."""

    text: Annotated[str, "The label, followed by the text of each of the `effects`."]
    label: Annotated[str, "The offer in words, unlike that of any other offer. It suits a button."]
    code: Annotated[HintCode, "Which sentence the label is."]
    params: Annotated[dict[str, Any], "The values that the label was made from, by name."]
    cost: Annotated[int, "What the actor pays: the least for a range, and negative for income."]
    effects: Annotated[list[Event], "The notable events that the move sets off, such as a new price. None for a run."]
    serious: Annotated[
        bool, "Whether to ask first, as when it costs a presidency, bankrupts, rusts, or brings on the end."
    ]
