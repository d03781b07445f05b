"""Events of the auction and the private companies."""

from typing import Annotated, Literal

from wight_engine.types.events.base import BaseEvent, Corporation, Payments, Player, Price, Private


class BidMadeEvent(BaseEvent):
    """A player bid."""

    type: Literal["bid_made"]
    player: Player
    amount: Annotated[int, "The bid."]


class AuctionWonEvent(BaseEvent):
    """A player won the right to choose."""

    type: Literal["auction_won"]
    player: Player
    amount: Annotated[int, "The winning bid."]
    payments: Payments


class PrivateBoughtEvent(BaseEvent):
    """A player bought a private."""

    type: Literal["private_bought"]
    player: Player
    private: Private
    price: Price
    payments: Payments


class PrivateSoldEvent(BaseEvent):
    """A player sold a private to the bank."""

    type: Literal["private_sold"]
    player: Player
    private: Private
    price: Price
    payments: Payments


class PrivateExchangedEvent(BaseEvent):
    """A player gave up a private for a share."""

    type: Literal["private_exchanged"]
    player: Player
    private: Private
    corporation: Corporation


class PrivateClosedEvent(BaseEvent):
    """A private left the game."""

    type: Literal["private_closed"]
    private: Private


class PrivateOfferedEvent(BaseEvent):
    """The bank put a private up for sale."""

    type: Literal["private_offered"]
    private: Private


class PrivateIncomePaidEvent(BaseEvent):
    """The privates paid their owners."""

    type: Literal["private_income_paid"]
    payments: Payments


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
