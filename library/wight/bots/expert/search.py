"""Telling close moves apart: each is played on by the network's own moves, and judged all along the way."""

from math import isqrt
from random import Random
from typing import TYPE_CHECKING, Final

from wight.bots.expert.candidates import Candidate, candidates
from wight.bots.expert.choosing import EDGE, Choice, merit, try_out
from wight.bots.expert.imagination import Imagination
from wight.bots.expert.playouts import advance
from wight_engine.state import State

if TYPE_CHECKING:
    from wight.bots.expert.network import Network

STEPS_A_MOVE: Final = 300  # that is imagined
RUN_STEPS: Final = 200_000  # nearly always enough for the best run, and a bound on the time where it is not
FEWEST_LAYS: Final = 5
MOST_LAYS: Final = 32
STEPS_A_LAY: Final = 3_000
MOST_TRIED: Final = 4  # with no steps
PRIOR_MARGIN: Final = 7.0  # by which a prior may trail, if its move is to be tried
MERIT_MARGIN: Final = 5.0  # and a merit, if its move is to be played on
SHORTEST_STAGE: Final = 8  # moves of each line, about
LONGEST_STAGE: Final = 60  # further off, a position owes more to chance than to the move
TRUST: Final = 9.0  # in the edges along a line, against the one after the move itself


class Line:
    """A candidate, and the game after it so far."""

    def __init__(self, candidate: Candidate, seed: int) -> None:
        self.candidate = candidate
        self.position = candidate.after
        self.rng = Random(seed)
        self.edges = candidate.edge  # their sum


def considered(network: "Network", state: State, rng: Random, steps: int) -> Choice:
    """The moves that are worth a thought, the best first, each with its merit and the position after it."""
    imagination, moves = Imagination(), steps // STEPS_A_MOVE
    lays, width = min(FEWEST_LAYS + steps // STEPS_A_LAY, MOST_LAYS), 1 + isqrt(moves // SHORTEST_STAGE)
    choice = Choice(network.judge([state])[0], candidates(state, imagination, lays, RUN_STEPS), imagination)
    choice.narrow(MOST_TRIED + width - 1, PRIOR_MARGIN)
    try_out(network, [choice])
    choice.candidates.sort(key=merit, reverse=True)
    least = merit(choice.candidates[0]) - MERIT_MARGIN
    close = [each for each in choice.candidates[:width] if merit(each) >= least]
    if len(close) > 1 and state.round != "auction":  # whose lines tell less than the priors do
        seed = rng.getrandbits(32)  # the same luck for every move
        _race(network, choice, [Line(each, seed) for each in close], moves // (len(close) - 1))
        choice.candidates.sort(key=merit, reverse=True)
    return choice


def _race(network: "Network", choice: Choice, lines: list[Line], moves: int) -> None:
    """Each stage has so many `moves` for all the lines that are left, and then the worst one drops out."""
    seat, length = choice.state.to_act().seat, 1
    while len(lines) > 1:
        for _ in range(min(moves // len(lines), LONGEST_STAGE)):
            positions = [line.position for line in lines]
            positions = advance(network, positions, [line.rng for line in lines], choice.imagination)
            for line, position in zip(lines, positions, strict=True):
                line.position = position
                line.edges += position.edge(seat)
            length += 1
        _share_promise(lines, length)
        lines.sort(key=_merit, reverse=True)
        lines.pop()


def _share_promise(lines: list[Line], length: int) -> None:
    """Its sum stays as it was, so that moves which were played on less far, or not at all, can be set beside these."""
    promise = edges = 0.0
    for line in lines:
        promise += line.candidate.promise / len(lines)
        edges += line.edges / len(lines)
    for line in lines:
        line.candidate.promise = promise + TRUST * EDGE * (line.edges - edges) / length


def _merit(line: Line) -> float:
    return merit(line.candidate)
