"""Playing on by the network's own moves, on the real engine, in many lines at once."""

from random import Random
from typing import TYPE_CHECKING, Final

from wight.bots.expert.choosing import try_out
from wight.bots.expert.imagination import Imagination
from wight.bots.expert.judged import Judged
from wight.bots.expert.search import shortlist
from wight_engine.rules.ending import OVER

if TYPE_CHECKING:
    from wight.bots.expert.network import Network

FORGETTING: Final = 20  # moves, after which the boards that were imagined are only a weight on the memory


def _advance(network: "Network", lines: list[Judged], rngs: list[Random], imagination: Imagination) -> list[Judged]:
    """Each position one move on, with its own luck. A finished game stays as it is."""
    choices = [shortlist(line, imagination, 0) for line in lines if line.state.step != OVER]
    try_out(network, choices)
    choices.reverse()
    return [
        line if line.state.step == OVER else choices.pop().best(rng).after
        for line, rng in zip(lines, rngs, strict=True)
    ]


def play_on(network: "Network", lines: list[Judged], rngs: list[Random], moves: int) -> list[Judged]:
    """The positions so many moves on, or at the end of the game if that comes first."""
    imagination = Imagination()
    for move in range(moves):
        if all(line.state.step == OVER for line in lines):
            break
        if not move % FORGETTING:
            imagination = Imagination()
        lines = _advance(network, lines, rngs, imagination)
    return lines
