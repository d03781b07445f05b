"""Events of the auction and the private companies."""

from typing import Literal

from wight_engine.types.events.base import BaseEvent, Payment


class BidMadeEvent(BaseEvent):
    type: Literal["bid_made"]
    player: str
    amount: int


class AuctionWonEvent(BaseEvent):
    type: Literal["auction_won"]
    player: str
    amount: int
    payments: list[Payment]


class PrivateBoughtEvent(BaseEvent):
    type: Literal["private_bought"]
    player: str
    private: str
    price: int
    payments: list[Payment]


class PrivateSoldEvent(BaseEvent):
    type: Literal["private_sold"]
    player: str
    private: str
    price: int
    payments: list[Payment]


class PrivateExchangedEvent(BaseEvent):
    type: Literal["private_exchanged"]
    player: str
    private: str
    corporation: str


class PrivateClosedEvent(BaseEvent):
    type: Literal["private_closed"]
    private: str


class PrivateOfferedEvent(BaseEvent):
    type: Literal["private_offered"]
    private: str


class PrivateIncomePaidEvent(BaseEvent):
    type: Literal["private_income_paid"]
    payments: list[Payment]


PrivateEvent = (
    BidMadeEvent
    | AuctionWonEvent
    | PrivateBoughtEvent
    | PrivateSoldEvent
    | PrivateExchangedEvent
    | PrivateClosedEvent
    | PrivateOfferedEvent
    | PrivateIncomePaidEvent
)
