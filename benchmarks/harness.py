"""A measure beside its target, and the yardstick that the engine's figures are counted in."""

import random
import time
from dataclasses import dataclass
from typing import Literal

from catanatron import Color, Game, RandomPlayer


@dataclass(frozen=True)
class Measure:
    """One figure. With no target it is only reported."""

    name: str
    value: float
    unit: str
    target: float | None = None
    bound: Literal["at most", "at least"] = "at most"

    @property
    def holds(self) -> bool:
        if self.target is None:
            return True
        return self.value <= self.target if self.bound == "at most" else self.value >= self.target


def yardstick(games: int = 12) -> float:
    """The CPU seconds that one action of catanatron's four-player random self-play takes."""
    state = random.getstate()
    actions, start = 0, time.process_time()
    for seed in range(1, games + 1):
        game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
        game.play()
        actions += len(game.state.actions)
    spent = time.process_time() - start
    random.setstate(state)  # catanatron seeds the global generator
    return spent / actions
