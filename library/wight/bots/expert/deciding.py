"""One decision of the expert: which moves to race, and on how many steps."""

from random import Random
from typing import Final

from wight.bots.expert.building import is_free
from wight.bots.expert.candidates import candidates
from wight.bots.expert.habits.style import Style
from wight.bots.expert.judgement.judge import Judge
from wight.bots.expert.judgement.weights import Weights
from wight.bots.expert.judgement.worlds import WORLDS
from wight.bots.expert.search import race
from wight.types import CommandLike
from wight_engine import Game
from wight_engine.queries import state_of
from wight_engine.state import State

FULL_FIELD: Final = 10  # moves: a race between fewer gets fewer steps
SMALL_STEPS: Final = ("bid", "run", "home_tile", "track", "token")  # little hangs on one of them


def decide(game: Game, rng: Random, steps: int, weights: Weights, style: Style | None = None) -> CommandLike:
    """With no steps it is the habitual move, of the learned style or of another."""
    state = state_of(game)
    judge = Judge(state, weights)
    commands = _open_questions(state, candidates(game, judge, style or weights.styles[len(state.players)], rng, steps))
    steps = steps * min(len(commands), FULL_FIELD) // FULL_FIELD // (2 if state.step in SMALL_STEPS else 1)
    if len(commands) == 1 or not steps:
        return commands[0]
    return race(judge, commands, steps, int(rng.random() * WORLDS))[0]


def _open_questions(state: State, commands: list[CommandLike]) -> list[CommandLike]:
    habit = commands[0]
    if state.step in ("home_tile", "track", "token"):
        # The map knows better where to build. The judgement knows better whether the money can be spared.
        return [habit, *[each for each in commands if is_free(state, each) != is_free(state, habit)][:1]]
    if habit["type"] in ("buy_share", "exchange_private"):
        # The player will be asked again in this round, and sales can wait until then.
        return [habit, *[each for each in commands[1:] if each["type"] not in ("sell_shares", "sell_private")]]
    return commands
