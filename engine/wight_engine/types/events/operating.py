"""Events of a corporation's turn: track, tokens, runs, dividends and trains."""

from typing import Literal, NotRequired

from wight_engine.types.events.base import BaseEvent, Payment
from wight_engine.types.runs import PricedRun


class TileLaidEvent(BaseEvent):
    type: Literal["tile_laid"]
    corporation: str
    hex: str
    tile: str
    rotation: int
    cost: int
    payments: list[Payment]


class TokenPlacedEvent(BaseEvent):
    type: Literal["token_placed"]
    corporation: str
    stop: str
    cost: int
    payments: list[Payment]


class RoutesRunEvent(BaseEvent, PricedRun):
    type: Literal["routes_run"]
    corporation: str
    leased: bool
    replaced: NotRequired[bool]


class DividendPaidEvent(BaseEvent):
    type: Literal["dividend_paid"]
    corporation: str
    revenue: int
    per_share: int
    subsidy: int
    payments: list[Payment]


class RevenueWithheldEvent(BaseEvent):
    type: Literal["revenue_withheld"]
    corporation: str
    revenue: int
    subsidy: int
    payments: list[Payment]


class InsolvencyBeganEvent(BaseEvent):
    type: Literal["insolvency_began"]
    corporation: str


class InsolvencyEndedEvent(BaseEvent):
    type: Literal["insolvency_ended"]
    corporation: str


class TrainBoughtEvent(BaseEvent):
    type: Literal["train_bought"]
    corporation: str
    train: str
    seller: str | None
    price: int
    discarded: bool
    payments: list[Payment]


class TrainRequestedEvent(BaseEvent):
    type: Literal["train_requested"]
    corporation: str
    seller: str
    train: str
    price: int


class SaleDeclinedEvent(BaseEvent):
    type: Literal["sale_declined"]
    corporation: str
    seller: str
    train: str
    price: int


class TrainDiscardedEvent(BaseEvent):
    type: Literal["train_discarded"]
    corporation: str
    train: str


class TrainsRustedEvent(BaseEvent):
    type: Literal["trains_rusted"]
    train: str
    corporations: list[str]


OperatingEvent = (
    TileLaidEvent
    | TokenPlacedEvent
    | RoutesRunEvent
    | DividendPaidEvent
    | RevenueWithheldEvent
    | InsolvencyBeganEvent
    | InsolvencyEndedEvent
    | TrainBoughtEvent
    | TrainRequestedEvent
    | SaleDeclinedEvent
    | TrainDiscardedEvent
    | TrainsRustedEvent
)
