"""Telling close moves apart: a tree of futures is grown after each, and the worst move drops out, again and again."""

from math import isqrt
from typing import TYPE_CHECKING, Final

from wight.bots.expert.candidates import Candidate, candidates
from wight.bots.expert.choosing import EDGE, Choice, merit, try_out
from wight.bots.expert.imagination import Imagination
from wight.bots.expert.judged import Judged
from wight.bots.expert.tree import Node, grow
from wight_engine.state import State

if TYPE_CHECKING:
    from wight.bots.expert.network import Network

STEPS_A_MOVE: Final = 300  # that is imagined
MOST_MOVES: Final = 10_000  # a bound on the memory
RUN_STEPS: Final = 200_000  # nearly always enough for the best run, and a bound on the time where it is not
FEWEST_LAYS: Final = 5
MOST_LAYS: Final = 32
STEPS_A_LAY: Final = 3_000
MOST_TRIED: Final = 4  # with no steps
MARGIN: Final = 3.5  # by which a merit may trail, if its move is to be searched; more steps widen it
PRIOR_MARGIN: Final = 2.0  # by which a prior may trail besides, if its move is to be tried
FIRST_STAGE: Final = 8  # the positions that it adds to each tree, about
TRUST: Final = 6.0  # in a tree's mean edge, against the edge after the move itself


def shortlist(position: Judged, imagination: Imagination, steps: int) -> Choice:
    """The moves that are worth trying."""
    lays, width = min(FEWEST_LAYS + steps // STEPS_A_LAY, MOST_LAYS), _width(steps)
    choice = Choice(position, candidates(position.state, imagination, lays, RUN_STEPS), imagination)
    choice.narrow(MOST_TRIED + width - 1, _margin(width) + PRIOR_MARGIN)
    return choice


def considered(network: "Network", state: State, steps: int) -> Choice:
    """The moves that are worth a thought, the best first, each with its merit and the position after it."""
    choice, width = shortlist(network.judge([state])[0], Imagination(), steps), _width(steps)
    try_out(network, [choice])
    choice.candidates.sort(key=merit, reverse=True)
    least = merit(choice.candidates[0]) - _margin(width)
    close = [each for each in choice.candidates[:width] if merit(each) >= least]
    if len(close) > 1 and state.round != "auction":  # what a bid leads to lies further off than a tree goes
        _race(network, choice, close, _moves(steps) // (len(close) - 1))
        choice.candidates.sort(key=merit, reverse=True)
    return choice


def _moves(steps: int) -> int:
    return min(steps // STEPS_A_MOVE, MOST_MOVES)


def _width(steps: int) -> int:
    """The most candidates that are searched."""
    return 1 + isqrt(_moves(steps) // FIRST_STAGE)


def _margin(width: int) -> float:
    return MARGIN + width / 2


def _race(network: "Network", choice: Choice, close: list[Candidate], moves: int) -> None:
    """Each stage has so many `moves` for all the candidates that are left."""
    trees, seat = {each: Node(each.after) for each in close}, choice.state.to_act().seat
    while len(trees) > 1:
        for _ in range(moves // len(trees)):
            grow(network, list(trees.values()), choice.imagination)
        # Their mean promise stays as it was, so that moves which were searched less can be set beside these.
        promise = edge = 0.0
        for candidate, tree in trees.items():
            promise += candidate.promise / len(trees)
            edge += tree.mean(seat) / len(trees)
        for candidate, tree in trees.items():
            candidate.promise = promise + TRUST * EDGE * (tree.mean(seat) - edge)
        del trees[min(trees, key=merit)]
