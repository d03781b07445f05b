"""What events have in common."""

from typing import Annotated, NotRequired, TypedDict

from wight_engine.types.words import PaymentReason, Remark

NEWER_FIELD = "Events that an earlier release stored lack it."

Player = Annotated[str, "The player."]
Corporation = Annotated[str, "The corporation."]
Private = Annotated[str, "The private company."]
Train = Annotated[str, "The type of train."]
Price = Annotated[int, "The price."]
Cost = Annotated[int, "What the corporation paid."]
Revenue = Annotated[int, "The revenue of its run."]
Subsidy = Annotated[int, "What halts paid the treasury."]


class BaseEvent(TypedDict):
    text: Annotated[str, "The event in words, for a log."]
    remark: NotRequired[Annotated[Remark, "Only in an effect: what its `text` adds for the player who is to move."]]


class Payment(TypedDict):
    """One movement of money. The payments of a game add up to every purse."""

    payer: Annotated[str, "`bank`, `player:NAME` or `corporation:ID`."]
    payee: Annotated[str, "`bank`, `player:NAME` or `corporation:ID`."]
    amount: Annotated[int, "The sum."]
    reason: Annotated[PaymentReason, "What it was for."]


Payments = Annotated[list[Payment], "The money that moved."]
