"""One decision of the expert: which moves to race, and on how many steps."""

from random import Random
from typing import Final

from wight.bots.expert.building import TASTE, Taste
from wight.bots.expert.candidates import candidates
from wight.bots.expert.habits.style import Style
from wight.bots.expert.judgement.judge import Judge
from wight.bots.expert.judgement.weights import Weights
from wight.bots.expert.judgement.worlds import WORLDS
from wight.bots.expert.search import race
from wight.types import CommandLike
from wight_engine import Game
from wight_engine.queries import state_of

FEWEST_LAYS: Final = 5
MOST_LAYS: Final = 40
STEPS_A_LAY: Final = 2_000
FULL_FIELD: Final = 8  # moves: a race between fewer gets fewer steps
SHARE_OF_STEPS: Final[dict[str, float]] = {"bid": 0.3, "run": 0.0, "track": 0.0, "home_tile": 0.0, "token": 0.0}


def decide(
    game: Game, rng: Random, steps: int, weights: Weights, style: Style | None = None, taste: Taste = TASTE
) -> CommandLike:
    """With no steps it is the habitual move, of the learned style or of another."""
    judge = Judge(state_of(game), weights)
    commands = candidates(game, judge, style or weights.styles[len(judge.state.players)], rng, lays_for(steps), taste)
    steps = int(steps * SHARE_OF_STEPS.get(judge.state.step, 1.0)) * min(len(commands), FULL_FIELD) // FULL_FIELD
    if len(commands) == 1 or not steps:
        return commands[0]
    return race(judge, commands, steps, int(rng.random() * WORLDS))[0]


def lays_for(steps: int) -> int:
    return min(FEWEST_LAYS + steps // STEPS_A_LAY, MOST_LAYS)
