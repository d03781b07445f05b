"""A move of the sketch, and the command that it stands for."""

from typing import Final

from wight.bots.expert.sketch.fleet import TRAIN_OF_SIZE
from wight.bots.expert.sketch.numbers import CORPORATION_IDS, PRIVATE_IDS
from wight.types import Command

PASS: Final = 0
RAISE: Final = 1  # to the amount
BUY_PRIVATE: Final = 2
EXCHANGE: Final = 3
START: Final = 4  # at the amount
BUY_FROM_IPO: Final = 5
BUY_FROM_MARKET: Final = 6
SELL: Final = 7  # the amount of shares
PAY_OUT: Final = 8
WITHHOLD: Final = 9
BUY_FROM_DEPOT: Final = 10
BUY_FROM_SISTER: Final = 11  # for the amount


class Move:
    """`subject` is a private or a corporation."""

    def __init__(self, kind: int, subject: int = 0, amount: int = 0, train: int = 0) -> None:
        self.kind = kind
        self.subject = subject
        self.amount = amount
        self.train = train


PASSING: Final = Move(PASS)
PAYING_OUT: Final = Move(PAY_OUT)
WITHHOLDING: Final = Move(WITHHOLD)


def command_for(move: Move) -> Command:
    kind, corporation = move.kind, CORPORATION_IDS[move.subject]
    if kind == RAISE:
        return {"type": "bid", "amount": move.amount}
    if kind == BUY_PRIVATE:
        return {"type": "buy_private", "private": PRIVATE_IDS[move.subject]}
    if kind == EXCHANGE:
        return {"type": "exchange_private", "private": PRIVATE_IDS[move.subject]}
    if kind == START:
        return {"type": "par", "corporation": corporation, "price": move.amount}
    if kind in (BUY_FROM_IPO, BUY_FROM_MARKET):
        return {"type": "buy_share", "corporation": corporation, "source": "ipo" if kind == BUY_FROM_IPO else "market"}
    if kind == SELL:
        return {"type": "sell_shares", "corporation": corporation, "count": move.amount}
    if kind in (PAY_OUT, WITHHOLD):
        return {"type": "dividend", "kind": "payout" if kind == PAY_OUT else "withhold"}
    if kind == BUY_FROM_DEPOT:
        return {"type": "buy_train", "train": TRAIN_OF_SIZE[move.train].name}
    if kind == BUY_FROM_SISTER:
        train = TRAIN_OF_SIZE[move.train].name
        return {"type": "buy_train", "train": train, "seller": corporation, "price": move.amount}
    return {"type": "pass"}
