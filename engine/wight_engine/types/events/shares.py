"""Events of shares and the stock market."""

from typing import Annotated, Literal, TypedDict

from wight_engine.types.events.base import BaseEvent, Corporation, Payments, Player, Price
from wight_engine.types.words import ShareSource

# `from` is a keyword, so a class body cannot declare it.
_Move = TypedDict("_Move", {"from": Annotated[int, "The old price."], "to": Annotated[int, "The new price."]})


class CorporationStartedEvent(BaseEvent):
    """A player bought a president's certificate."""

    type: Literal["corporation_started"]
    player: Player
    corporation: Corporation
    price: Annotated[int, "The par price."]
    payments: Payments


class ShareBoughtEvent(BaseEvent):
    """A player bought a share."""

    type: Literal["share_bought"]
    player: Player
    corporation: Corporation
    source: Annotated[ShareSource, "Where it came from."]
    price: Price
    payments: Payments


class SharesSoldEvent(BaseEvent):
    """A player sold shares to the market."""

    type: Literal["shares_sold"]
    player: Player
    corporation: Corporation
    count: Annotated[int, "How many."]
    price: Annotated[int, "What each fetched."]
    payments: Payments


class PriceMovedEvent(BaseEvent, _Move):
    """A share price changed."""

    type: Literal["price_moved"]
    corporation: Corporation


class PresidentChangedEvent(BaseEvent):
    """A corporation got a new president, or went into receivership."""

    type: Literal["president_changed"]
    corporation: Corporation
    president: Annotated[str | None, "Null for receivership."]


class CorporationFloatedEvent(BaseEvent):
    """A corporation got its capital."""

    type: Literal["corporation_floated"]
    corporation: Corporation
    capital: Annotated[int, "The sum."]
    payments: Payments


class CorporationBankruptedEvent(BaseEvent):
    """A price reached 0, and all shares went back to the IPO."""

    type: Literal["corporation_bankrupted"]
    corporation: Corporation


ShareEvent = (
    CorporationStartedEvent
    | ShareBoughtEvent
    | SharesSoldEvent
    | PriceMovedEvent
    | PresidentChangedEvent
    | CorporationFloatedEvent
    | CorporationBankruptedEvent
)
