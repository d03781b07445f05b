"""What `Game.forecast` gives."""

from typing import TypedDict


class ForecastRound(TypedDict):
    revenues: dict[str, int]
    nationalised: list[str]


class Forecast(TypedDict):
    hypothetical: bool
    rounds: list[ForecastRound]
    scores: dict[str, int]
    winners: list[str]
