"""Telling close moves apart: each is played on by the network's own moves, and judged all along the way."""

from math import isqrt
from random import Random
from typing import TYPE_CHECKING, Final

from wight.bots.expert.candidates import Candidate, candidates
from wight.bots.expert.choosing import Choice, merit, try_out
from wight.bots.expert.imagination import Imagination
from wight.bots.expert.judged import Judged
from wight.bots.expert.playouts import advance
from wight_engine.state import State

if TYPE_CHECKING:
    from wight.bots.expert.network import Network

STEPS_A_MOVE: Final = 300  # that is imagined
RUN_STEPS: Final = 200_000  # nearly always enough for the best run, and a bound on the time where it is not
FEWEST_LAYS: Final = 5
MOST_LAYS: Final = 32
STEPS_A_LAY: Final = 2_000
PRIOR_MARGIN: Final = 6.0  # by which a prior may trail, if its move is to be tried
MERIT_MARGIN: Final = 3.0  # and a merit, if its move is to be played on
TRUST: Final = 1.5  # in the edges along a line, against the one after the move itself
UNSEARCHED: Final = ("bid", "choose", "track", "home_tile")  # what they lead to lies further off than a line goes


def considered(network: "Network", state: State, rng: Random, steps: int) -> Choice:
    """The moves that are worth a thought, each with its merit and the position after it."""
    imagination, moves = Imagination(), steps // STEPS_A_MOVE
    lays = min(FEWEST_LAYS + steps // STEPS_A_LAY, MOST_LAYS)
    choice = Choice(network.judge([state])[0], candidates(state, imagination, lays, RUN_STEPS), imagination)
    choice.narrow(1 + lays // 4 if state.step in ("track", "home_tile") else 4 + lays // 8, PRIOR_MARGIN)
    try_out(network, [choice])
    choice.candidates.sort(key=merit, reverse=True)
    least = merit(choice.candidates[0]) - MERIT_MARGIN
    close = [each for each in choice.candidates[: 1 + isqrt(moves // 12)] if merit(each) >= least]
    if len(close) > 1 and state.step not in UNSEARCHED:
        _play_on(network, choice, close, rng, moves // len(close))
    return choice


def _play_on(network: "Network", choice: Choice, close: list[Candidate], rng: Random, moves: int) -> None:
    """So many `moves` after each. The first keeps its edge, and the others' are set by how they did beside it."""
    lines, seed = max(1, isqrt(moves // 12)), rng.getrandbits(32)
    states = [candidate.after for candidate in close for _ in range(lines)]
    rngs = [Random(seed + line) for _ in close for line in range(lines)]  # the same luck for every move
    stops, seat = moves // lines // 2, choice.state.to_act().seat
    passed: list[Judged] = []
    for _ in range(stops):
        states = advance(network, advance(network, states, rngs, choice.imagination), rngs, choice.imagination)
        passed += states
    # The further off a position is, the more of its edge is owed to other moves, so its weight falls to a third.
    totals, weights = [1.5 * lines * candidate.edge for candidate in close], 1.5 * lines
    for stop in range(stops):
        weight = 3.0 - 2.0 * (stop + 1) / stops
        weights += weight * lines
        for line in range(len(states)):
            totals[line // lines] += weight * passed[stop * len(states) + line].edge(seat)
    for index in range(1, len(close)):
        close[index].edge = close[0].edge + TRUST * (totals[index] - totals[0]) / weights
