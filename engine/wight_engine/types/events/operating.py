"""Events of a corporation's turn: track, tokens, runs, dividends and trains."""

from typing import Annotated, Literal, NotRequired

from wight_engine.types.events.base import (
    NEWER_FIELD,
    BaseEvent,
    Corporation,
    Cost,
    Payments,
    Price,
    Revenue,
    Subsidy,
    Train,
)
from wight_engine.types.runs import PricedRun


class TileLaidEvent(BaseEvent):
    """A corporation laid or upgraded a tile."""

    type: Literal["tile_laid"]
    corporation: Corporation
    hex: Annotated[str, "Where."]
    tile: Annotated[str, "The tile's name."]
    rotation: Annotated[int, "Sixths of a turn, clockwise: 0 to 5."]
    cost: Cost
    payments: Payments


class TokenPlacedEvent(BaseEvent):
    """A corporation placed a token."""

    type: Literal["token_placed"]
    corporation: Corporation
    stop: Annotated[str, "The city."]
    cost: Cost
    payments: Payments


class RoutesRunEvent(BaseEvent, PricedRun):
    """A corporation ran its trains."""

    type: Literal["routes_run"]
    corporation: Corporation
    leased: Annotated[bool, "The train was leased."]
    replaced: NotRequired[
        Annotated[bool, "Present when this, a receiver's best run, took the place of the one that was sent."]
    ]
    sent_revenue: NotRequired[Annotated[int, f"With `replaced`: what that other run would have earned. {NEWER_FIELD}"]]


class DividendPaidEvent(BaseEvent):
    """A corporation paid out its revenue."""

    type: Literal["dividend_paid"]
    corporation: Corporation
    revenue: Revenue
    per_share: Annotated[int, "What each share earned."]
    subsidy: Subsidy
    payments: Payments


class RevenueWithheldEvent(BaseEvent):
    """A corporation kept its revenue."""

    type: Literal["revenue_withheld"]
    corporation: Corporation
    revenue: Revenue
    subsidy: Subsidy
    payments: Payments


class InsolvencyBeganEvent(BaseEvent):
    """A corporation with a route and no train became insolvent."""

    type: Literal["insolvency_began"]
    corporation: Corporation


class InsolvencyEndedEvent(BaseEvent):
    """A corporation stopped being insolvent."""

    type: Literal["insolvency_ended"]
    corporation: Corporation


class TrainBoughtEvent(BaseEvent):
    """A corporation bought a train."""

    type: Literal["train_bought"]
    corporation: Corporation
    train: Train
    seller: Annotated[str | None, "The corporation that sold it; null for the depot."]
    price: Price
    discarded: Annotated[bool, "It was one that had been given back to the depot."]
    payments: Payments


class TrainRequestedEvent(BaseEvent):
    """A corporation asked to buy a train of another president's."""

    type: Literal["train_requested"]
    corporation: Corporation
    seller: Annotated[str, "The corporation that has the train."]
    train: Train
    price: Price


class SaleDeclinedEvent(BaseEvent):
    """The seller's president said no."""

    type: Literal["sale_declined"]
    corporation: Corporation
    seller: Annotated[str, "The corporation that has the train."]
    train: Train
    price: Price


class TrainDiscardedEvent(BaseEvent):
    """A corporation gave a train over the limit back to the depot."""

    type: Literal["train_discarded"]
    corporation: Corporation
    train: Train


class TrainsRustedEvent(BaseEvent):
    """A type of train left the game."""

    type: Literal["trains_rusted"]
    train: Train
    corporations: Annotated[list[str], "Who lost one."]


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
