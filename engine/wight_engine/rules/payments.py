"""The only way that money moves, so that the events add up to every purse."""

from wight_engine.state import Corporation, Player
from wight_engine.types import Payment, PaymentReason

BANK = None


def pay(
    payer: Player | Corporation | None, payee: Player | Corporation | None, amount: int, reason: PaymentReason
) -> Payment:
    """Move the money, and describe the payment for its event. The bank never runs out."""
    if payer:
        payer.cash -= amount
    if payee:
        payee.cash += amount
    return {
        "payer": payer.account if payer else "bank",
        "payee": payee.account if payee else "bank",
        "amount": amount,
        "reason": reason,
    }


def pay_bank(payer: Player | Corporation, amount: int, reason: PaymentReason) -> list[Payment]:
    """The payments of a purchase from the bank: none, if it is free."""
    return [pay(payer, BANK, amount, reason)] if amount else []


def pounds(amount: int) -> str:
    """Such as "£1,200". Grouping the digits is slow, and seldom needed."""
    return f"£{amount}" if amount < 1000 else f"£{amount:,}"
