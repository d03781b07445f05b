"""A position, and all that the network says of it."""

from typing import Any

from wight_engine.rules.worth import value
from wight_engine.state import State


class Judged:
    """By seat, `leads` has how far above the mean score it is expected to end, as a part of that.

    The `sharpness` is for their softmax, which gives the chances. `priors` and `row` are arrays: a number for each
    trait of a move, and the features. A finished game has exact leads, and nothing else.
    """

    def __init__(
        self, state: State, leads: list[float], sharpness: float = 0.0, priors: Any = None, row: Any = None
    ) -> None:
        self.state = state
        self.leads = leads
        self.sharpness = sharpness
        self.priors = priors
        self.row = row

    def edge(self, seat: int) -> float:
        """The lead over the rivals, of whom the best counts most. It keeps a player trying in a decided game."""
        leads, total, best = self.leads, 0.0, -100.0
        for rival in range(len(leads)):
            if rival != seat:
                total += leads[rival]
                best = max(best, leads[rival])
        return leads[seat] - 0.5 * (best + total / (len(leads) - 1))


def final_leads(state: State) -> list[float]:
    scores = [value(state, player) for player in state.players]
    total = sum(scores)
    return [score * len(scores) / total - 1.0 if total else 0.0 for score in scores]
