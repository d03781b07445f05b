"""The network's layers, written once for the exact arithmetic of play and for the floats of training.

The corporations share their weights, and so do the seats, so one network serves every size of table. A player's lead
is a sum over what they hold: the layers say what each pound of price, revenue, treasury and cash will come to.
"""

from typing import Any, Final, Protocol

from wight.bots.expert.features import (
    CORPORATION_AMOUNTS,
    CORPORATIONS,
    FIRST_SEAT,
    FOR_THE_PLAYER_TO_ACT,
    SEAT_AMOUNTS,
    SEATS,
    TABLE_WIDTH,
)
from wight.bots.expert.traits import OF_A_CORPORATION, OF_THE_TABLE

Array = Any  # of numpy or of PyTorch; its first axis is the position

WIDE: Final = 96
NARROW: Final = 64
HELD: Final = SEAT_AMOUNTS + 1
PRESIDED: Final = HELD + CORPORATIONS


class Arithmetic(Protocol):
    def scaled(self, name: str, rows: Array) -> Array:
        """Each feature at its scale, within a limit."""

    def linear(self, name: str, width: int, *inputs: Array) -> Array:
        """The inputs side by side, times the weights of that name."""

    def relu(self, sums: Array) -> Array: ...

    def rounded(self, sums: Array) -> Array: ...


class Layers:
    """Only powers of two may be used as constants here: they keep the arithmetic exact."""

    def __init__(self, arithmetic: Arithmetic, rows: Array) -> None:
        self._arithmetic = arithmetic
        linear, relu = arithmetic.linear, arithmetic.relu
        of_corporations = rows[:, TABLE_WIDTH:FIRST_SEAT].reshape(len(rows), CORPORATIONS, -1)
        of_seats = rows[:, FIRST_SEAT:].reshape(len(rows), SEATS, -1)
        table = arithmetic.scaled("table", rows[:, None, :TABLE_WIDTH])
        self._corporations = arithmetic.scaled("corporations", of_corporations)
        self._seats = arithmetic.scaled("seats", of_seats)
        self.present = of_seats[..., 0]
        self._held = of_seats[..., HELD:PRESIDED] * 0.125
        self._presided = of_seats[..., PRESIDED : PRESIDED + CORPORATIONS]
        self._to_act = of_seats[:, None, :, SEAT_AMOUNTS]
        self._operating = of_corporations[:, None, :, CORPORATION_AMOUNTS]

        own = self._corporations[..., :-FOR_THE_PLAYER_TO_ACT]
        corporations = relu(linear("corporation 1", WIDE, own) + linear("table for corporation", WIDE, table))
        holdings = linear("seat 1", NARROW, self._seats, self._held @ corporations, self._presided @ corporations)
        seats = relu(holdings + linear("table for seat", NARROW, table))
        everyone = self.present[:, None] @ seats * 0.5
        self._summary = relu(linear("summary", WIDE, table, corporations.sum(1)[:, None] * 0.25, everyone))
        presidents = self._presided.swapaxes(1, 2) @ linear("president", WIDE, seats)
        context = presidents + linear("summary for corporation", WIDE, self._summary)
        self._of_corporations = relu(linear("corporation 2", WIDE, corporations) + context)
        self._of_seats = relu(linear("seat 2", NARROW, seats) + linear("summary for seat", NARROW, self._summary))

    def fortunes(self) -> Array:
        """By seat. One's fortune less the mean is its lead: how far above the mean score it ends, as a part of that."""
        linear, rounded = self._arithmetic.linear, self._arithmetic.rounded
        amounts = self._corporations[..., :CORPORATION_AMOUNTS]
        rates = rounded(linear("rates of corporation", 2 * CORPORATION_AMOUNTS, self._of_corporations))
        share = (rates[..., :CORPORATION_AMOUNTS] * amounts).sum(2)[..., None]
        presidency = (rates[..., CORPORATION_AMOUNTS:] * amounts).sum(2)[..., None]
        own = rounded(linear("rates of seat", SEAT_AMOUNTS, self._of_seats)) * self._seats[..., :SEAT_AMOUNTS]
        return (own.sum(2) + (self._held @ share + self._presided @ presidency * 0.25)[..., 0]) * 0.125

    def sharpness(self) -> Array:
        """It is learned so that the softmax of the leads times this foretells the winner."""
        root = self._arithmetic.rounded(self._arithmetic.linear("sharpness", 1, self._summary))[:, 0] + 2.0
        return root * root

    def priors(self) -> tuple[Array, Array]:
        """Of the traits of each corporation, and of those of the table."""
        linear, relu = self._arithmetic.linear, self._arithmetic.relu
        player = self._to_act @ self._of_seats
        acting = self._operating @ self._of_corporations
        turn = relu(linear("turn", WIDE, player, acting, self._summary))
        interest = linear("interest", NARROW, self._of_corporations, self._corporations[..., -FOR_THE_PLAYER_TO_ACT:])
        moves = relu(interest + linear("turn for corporation", NARROW, turn))
        rest = relu(linear("rest", NARROW, turn, moves.sum(1)[:, None] * 0.25))
        return linear("traits", len(OF_A_CORPORATION), moves), linear("other traits", len(OF_THE_TABLE), rest)[:, 0]
