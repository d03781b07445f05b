"""What `Game.forecast` gives."""

from typing import Annotated, TypedDict


class ForecastRound(TypedDict):
    """One operating round of nationalisation."""

    revenues: Annotated[dict[str, int], "What each corporation would pay out."]
    nationalised: Annotated[list[str], "The corporations that would be nationalised at its end, sorted."]


class Forecast(TypedDict):
    """How nationalisation would go if every corporation made its best run, and built and bought only what it must."""

    hypothetical: Annotated[bool, "Nationalisation has not begun: this is as if it began now."]
    rounds: Annotated[list[ForecastRound], "From the round under way to the end."]
    scores: Annotated[dict[str, int], "Each player's final value."]
    winners: Annotated[list[str], "The richest; a tie is shared."]
