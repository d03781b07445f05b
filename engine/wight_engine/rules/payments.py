"""The only way that money moves, so that the events add up to every purse."""

from typing import Final

from wight_engine.state import Purse, State
from wight_engine.types import PaymentReason

BANK: Final = None


def pay(state: State, payer: Purse | None, payee: Purse | None, amount: int, reason: PaymentReason) -> None:
    """The next event takes the payment from the log. The bank never runs out."""
    if not amount:
        return
    if payer:
        payer.cash -= amount
    if payee:
        payee.cash += amount
    if log := state.log:
        source, target = payer.account if payer else "bank", payee.account if payee else "bank"
        log.payments.append({"payer": source, "payee": target, "amount": amount, "reason": reason})
