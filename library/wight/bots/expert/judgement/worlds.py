"""A world is one guess at how everybody will play and how the map will grow. Moves are compared in the same worlds."""

from dataclasses import fields
from random import Random
from typing import Final

from wight.bots.expert.habits.style import Habits, Style
from wight.bots.expert.sketch.numbers import CORPORATION_IDS

WORLDS: Final = 1024
STYLES: Final = 48
VARIETY: Final = 0.5  # of each habit's usual step
LUCK: Final = 0.25  # the most by which a corporation's ceiling is off

# How far a habit must move to be felt.
STEP_OF: Final[dict[str, float]] = {
    field.name: max(0.1, 0.25 * abs(getattr(Habits(), field.name))) for field in fields(Habits)
}


class World:
    def __init__(self, styles: list[Style], luck: list[float]) -> None:
        self.styles = styles  # by seat
        self.luck = luck  # by corporation


def worlds_around(style: Style, players: int) -> list[World]:
    """Only `random()` is used, since Python keeps its numbers the same in every release."""
    rng = Random(players)
    styles = [varied(style, VARIETY, rng) for _ in range(STYLES)]
    return [World([styles[int(rng.random() * STYLES)] for _ in range(players)], luck(rng)) for _ in range(WORLDS)]


def varied(style: Style, variety: float, rng: Random) -> Style:
    return [
        Habits(
            **{name: getattr(habits, name) + 2.0 * variety * step * _either_way(rng) for name, step in STEP_OF.items()}
        )
        for habits in style
    ]


def luck(rng: Random) -> list[float]:
    return [1.0 + LUCK * _either_way(rng) for _ in CORPORATION_IDS]


def _either_way(rng: Random) -> float:
    return 2.0 * rng.random() - 1.0
