"""Parts of a whole, in arithmetic that is the same on every machine, which `math.exp` is not."""

from typing import Final

SQUARINGS: Final = 10


def softmax(numbers: list[float], sharpness: float) -> list[float]:
    most = max(numbers)
    return parts([_exp(sharpness * (number - most)) for number in numbers])


def parts(amounts: list[float]) -> list[float]:
    total = 0.0
    for amount in amounts:
        total += amount
    return [amount / total for amount in amounts]


def _exp(power: float) -> float:
    """Of 0 or less."""
    result = 1.0 + max(power, -12.0) / (1 << SQUARINGS)
    for _ in range(SQUARINGS):
        result *= result
    return result
