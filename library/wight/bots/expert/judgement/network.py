"""A small network that rates each seat. It adds, multiplies and divides in a fixed order, so all machines agree."""

from dataclasses import dataclass
from typing import Final

LOWEST_EXPONENT: Final = -16.0


class Prospects:
    """By seat: the chance to win, and the expected share of the final wealth. Each adds up to 1."""

    def __init__(self, wins: list[float], shares: list[float]) -> None:
        self.wins = wins
        self.shares = shares


@dataclass
class Network:
    """One layer of rectified units. The two outputs read the inputs, and after them the units."""

    units: list[list[float]]
    win: list[float]
    share: list[float]

    def rate(self, seats: list[list[float]]) -> Prospects:
        wins, shares = [], []
        for inputs in seats:
            layer = inputs + [max(0.0, _dot(unit, inputs)) for unit in self.units]
            wins.append(_dot(self.win, layer))
            shares.append(_dot(self.share, layer))
        return Prospects(softmax(wins), softmax(shares))


def softmax(logits: list[float]) -> list[float]:
    top = max(logits)
    return fractions([_exp(logit - top) for logit in logits])


def fractions(numbers: list[float]) -> list[float]:
    total = 0.0
    for number in numbers:
        total += number
    return [number / total if total else 1.0 / len(numbers) for number in numbers]


def _dot(weights: list[float], inputs: list[float]) -> float:
    total = 0.0
    for index in range(len(inputs)):
        total += weights[index] * inputs[index]
    return total


def _exp(exponent: float) -> float:
    """Padé's approximation, since `math.exp` differs between machines."""
    half = max(exponent, LOWEST_EXPONENT) / 64.0
    power = (1.0 + half) / (1.0 - half)
    for _ in range(5):
        power *= power
    return power
