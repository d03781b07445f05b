"""What events have in common."""

from typing import Annotated, TypedDict

from wight_engine.types.words import PaymentReason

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
    text: Annotated[str, "The event in English, for a log."]


class Payment(TypedDict):
    """One movement of money. The payments of a game add up to every purse."""

    payer: Annotated[str, "`bank`, `player:NAME` or `corporation:ID`."]
    payee: Annotated[str, "`bank`, `player:NAME` or `corporation:ID`."]
    amount: Annotated[int, "The sum."]
    reason: Annotated[PaymentReason, "What it was for."]


Payments = Annotated[list[Payment], "The money that moved."]
