"""Playing on by the network's own moves, on the real engine, in many lines at once."""

from random import Random
from typing import TYPE_CHECKING, Final

from wight.bots.expert.candidates import candidates
from wight.bots.expert.choosing import Choice, set_edges, set_priors
from wight.bots.expert.earnings import RUN_STEPS
from wight.bots.expert.imagination import Imagination
from wight_engine.rules.ending import OVER
from wight_engine.state import State

if TYPE_CHECKING:
    from wight.bots.expert.network import Network

LAYS: Final = 3
TRIED: Final = 2
FORGETTING: Final = 20  # moves, after which the boards that were imagined are only a weight on the memory
MARGIN: Final = 3.0  # by which a prior may trail, if its move is to be tried


def advance(network: "Network", states: list[State], rngs: list[Random], imagination: Imagination) -> list[State]:
    """New states, each one move on, with its own luck. A finished game stays as it is."""
    choices = [
        Choice(state, candidates(state, imagination, LAYS, RUN_STEPS), imagination)
        for state in states
        if state.step != OVER
    ]
    set_priors(network, choices)
    for choice in choices:
        choice.narrow(1 if choice.state.step == "track" else TRIED, MARGIN)
    set_edges(network, choices)
    choices.reverse()
    return [state if state.step == OVER else _made(choices.pop(), rng) for state, rng in zip(states, rngs, strict=True)]


def _made(choice: Choice, rng: Random) -> State:
    return choice.after(choice.best(rng))


def play_on(network: "Network", states: list[State], rngs: list[Random], moves: int) -> list[State]:
    """The states so many moves on, or at the end of the game if that comes first."""
    imagination = Imagination()
    for move in range(moves):
        if all(state.step == OVER for state in states):
            break
        if not move % FORGETTING:
            imagination = Imagination()
        states = advance(network, states, rngs, imagination)
    return states
