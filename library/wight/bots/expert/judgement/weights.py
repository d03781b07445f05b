"""All that was learned. `make train` writes the file."""

import json
from functools import cache
from importlib.resources import files
from typing import Any, Final

from wight.bots.expert.habits.style import Habits, Style
from wight.bots.expert.judgement.network import Network
from wight.bots.expert.judgement.worlds import World, worlds_around
from wight.bots.expert.sketch.earnings import Growth

FILE: Final = "weights.json"


class Weights:
    def __init__(self, data: dict[str, Any]) -> None:
        self.growth = Growth(**data["growth"])
        self.styles: dict[int, Style] = {int(players): style_from(table) for players, table in data["habits"].items()}
        self.outlook = Network(**data["outlook"])  # of a sketch at the start of a stock round
        self.forecast = Network(**data["forecast"])  # of a real position, from its outlooks
        self._worlds: dict[int, list[World]] = {}

    def worlds(self, players: int) -> list[World]:
        # Two threads may both make them, but they make the same.
        if players not in self._worlds:
            self._worlds[players] = worlds_around(self.styles[players], players)
        return self._worlds[players]


def style_from(table: dict[str, list[float]]) -> Style:
    """From each habit's numbers, by stage."""
    return [Habits(**dict(zip(table, numbers, strict=True))) for numbers in zip(*table.values(), strict=True)]


@cache
def shipped() -> Weights:
    return Weights(json.loads((files("wight.bots.expert") / FILE).read_text(encoding="utf-8")))
