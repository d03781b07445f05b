"""Events of shares and the stock market."""

from typing import Literal, TypedDict

from wight_engine.types.events.base import BaseEvent, Payment
from wight_engine.types.words import ShareSource

# `from` is a keyword, so a class body cannot declare it.
_Move = TypedDict("_Move", {"from": int, "to": int})


class CorporationStartedEvent(BaseEvent):
    type: Literal["corporation_started"]
    player: str
    corporation: str
    price: int
    payments: list[Payment]


class ShareBoughtEvent(BaseEvent):
    type: Literal["share_bought"]
    player: str
    corporation: str
    source: ShareSource
    price: int
    payments: list[Payment]


class SharesSoldEvent(BaseEvent):
    type: Literal["shares_sold"]
    player: str
    corporation: str
    count: int
    price: int
    payments: list[Payment]


class PriceMovedEvent(BaseEvent, _Move):
    type: Literal["price_moved"]
    corporation: str


class PresidentChangedEvent(BaseEvent):
    type: Literal["president_changed"]
    corporation: str
    president: str | None


class CorporationFloatedEvent(BaseEvent):
    type: Literal["corporation_floated"]
    corporation: str
    capital: int
    payments: list[Payment]


class CorporationBankruptedEvent(BaseEvent):
    type: Literal["corporation_bankrupted"]
    corporation: str


ShareEvent = (
    CorporationStartedEvent
    | ShareBoughtEvent
    | SharesSoldEvent
    | PriceMovedEvent
    | PresidentChangedEvent
    | CorporationFloatedEvent
    | CorporationBankruptedEvent
)
