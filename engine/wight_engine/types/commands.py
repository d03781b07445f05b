"""Commands: the decisions that `Game.apply` takes."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

from wight_engine.types.runs import PricedRoute, Route
from wight_engine.types.words import DividendKind, ShareSource

CorporationId = Annotated[str, "A corporation, such as `IOW`."]
PrivateId = Annotated[str, "A private company, such as `YHC`."]
TrainType = Annotated[str, "A type of train, such as `2+1`."]


class PassCommand(TypedDict):
    """Do nothing, or nothing more, in this step."""

    type: Literal["pass"]


class BidCommand(TypedDict):
    """Bid for the right to choose an item of the auction."""

    type: Literal["bid"]
    amount: Annotated[int, "The bid."]


class BuyPrivateCommand(TypedDict):
    """Buy a private at its value, in the auction or from the bank."""

    type: Literal["buy_private"]
    private: PrivateId


class SellPrivateCommand(TypedDict):
    """Sell a private to the bank."""

    type: Literal["sell_private"]
    private: PrivateId


class ExchangePrivateCommand(TypedDict):
    """Close a private for a free share of its corporation."""

    type: Literal["exchange_private"]
    private: PrivateId


class ParCommand(TypedDict):
    """Start a corporation by buying its president's certificate."""

    type: Literal["par"]
    corporation: CorporationId
    price: Annotated[int, "The par price. The player pays twice this."]


class BuyShareCommand(TypedDict):
    """Buy one share."""

    type: Literal["buy_share"]
    corporation: CorporationId
    source: Annotated[ShareSource, "The IPO sells at par, the market at the current price."]


class SellSharesCommand(TypedDict):
    """Sell shares to the market."""

    type: Literal["sell_shares"]
    corporation: CorporationId
    count: Annotated[int, "How many shares."]


class LayTileCommand(TypedDict):
    """Lay or upgrade a tile."""

    type: Literal["lay_tile"]
    hex: Annotated[str, "Where, such as `J4`."]
    tile: Annotated[str, "The tile's name, such as `57`."]
    rotation: Annotated[int, "Sixths of a turn, clockwise."]


class PlaceTokenCommand(TypedDict):
    """Place a token in a city."""

    type: Literal["place_token"]
    stop: Annotated[str, "The city, such as `J4-0`."]


class RunRoutesCommand(TypedDict):
    """Run trains."""

    type: Literal["run_routes"]
    routes: Annotated[Sequence[Route | PricedRoute], "At most one a train."]
    # Ignored. They let `{"type": "run_routes", **game.best_run()}` pass a type checker.
    revenue: NotRequired[int]
    subsidy: NotRequired[int]
    exact: NotRequired[bool]


class DividendCommand(TypedDict):
    """Decide what happens to the revenue."""

    type: Literal["dividend"]
    kind: Annotated[DividendKind, "Pay it out, or keep it."]


class BuyTrainCommand(TypedDict):
    """Buy a train from the depot, or from another corporation."""

    type: Literal["buy_train"]
    train: TrainType
    seller: NotRequired[Annotated[str | None, "The corporation to buy from. Left out for the depot."]]
    price: NotRequired[Annotated[int | None, "What the seller gets. Left out for the depot."]]
    discarded: NotRequired[
        Annotated[bool | None, "Take a discarded train, though the depot has a new one of its type."]
    ]


class AcceptCommand(TypedDict):
    """Agree to sell the train that was asked for."""

    type: Literal["accept"]


class DeclineCommand(TypedDict):
    """Refuse to sell the train that was asked for."""

    type: Literal["decline"]


class DiscardTrainCommand(TypedDict):
    """Give a train over the limit back to the depot."""

    type: Literal["discard_train"]
    train: TrainType


Command = (
    PassCommand
    | BidCommand
    | BuyPrivateCommand
    | SellPrivateCommand
    | ExchangePrivateCommand
    | ParCommand
    | BuyShareCommand
    | SellSharesCommand
    | LayTileCommand
    | PlaceTokenCommand
    | RunRoutesCommand
    | DividendCommand
    | BuyTrainCommand
    | AcceptCommand
    | DeclineCommand
    | DiscardTrainCommand
)
CommandType = Literal[
    "pass", "bid", "buy_private", "sell_private", "exchange_private", "par", "buy_share", "sell_shares", "lay_tile",
    "place_token", "run_routes", "dividend", "buy_train", "accept", "decline", "discard_train",
]  # fmt: skip
