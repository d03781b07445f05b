"""What events have in common."""

from typing import TypedDict

from wight_engine.types.words import PaymentReason


class BaseEvent(TypedDict):
    text: str


class Payment(TypedDict):
    """Each party is `bank`, `player:NAME` or `corporation:ID`."""

    payer: str
    payee: str
    amount: int
    reason: PaymentReason
