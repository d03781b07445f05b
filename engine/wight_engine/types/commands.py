"""Commands: the decisions that `Game.apply` takes."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from wight_engine.types.runs import PricedRoute, Route
from wight_engine.types.words import DividendKind, ShareSource


class PassCommand(TypedDict):
    type: Literal["pass"]


class BidCommand(TypedDict):
    type: Literal["bid"]
    amount: int


class BuyPrivateCommand(TypedDict):
    type: Literal["buy_private"]
    private: str


class SellPrivateCommand(TypedDict):
    type: Literal["sell_private"]
    private: str


class ExchangePrivateCommand(TypedDict):
    type: Literal["exchange_private"]
    private: str


class ParCommand(TypedDict):
    type: Literal["par"]
    corporation: str
    price: int


class BuyShareCommand(TypedDict):
    type: Literal["buy_share"]
    corporation: str
    source: ShareSource


class SellSharesCommand(TypedDict):
    type: Literal["sell_shares"]
    corporation: str
    count: int


class LayTileCommand(TypedDict):
    type: Literal["lay_tile"]
    hex: str
    tile: str
    rotation: int


class PlaceTokenCommand(TypedDict):
    type: Literal["place_token"]
    stop: str


class RunRoutesCommand(TypedDict):
    type: Literal["run_routes"]
    routes: Sequence[Route | PricedRoute]
    # Ignored. They let `{"type": "run_routes", **game.best_run()}` pass a type checker.
    revenue: NotRequired[int]
    subsidy: NotRequired[int]
    exact: NotRequired[bool]


class DividendCommand(TypedDict):
    type: Literal["dividend"]
    kind: DividendKind


class BuyTrainCommand(TypedDict):
    type: Literal["buy_train"]
    train: str
    seller: NotRequired[str | None]
    price: NotRequired[int | None]
    discarded: NotRequired[bool | None]


class AcceptCommand(TypedDict):
    type: Literal["accept"]


class DeclineCommand(TypedDict):
    type: Literal["decline"]


class DiscardTrainCommand(TypedDict):
    type: Literal["discard_train"]
    train: str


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
