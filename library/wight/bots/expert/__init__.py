"""The bot `expert`, and the learned judgement that it searches with. docs/internals/expert.md explains both."""

from random import Random
from typing import ClassVar

from wight.bots.bot import Bot, Decision, require_turn
from wight.bots.expert.advice import ADVICE_STEPS, JudgedMove, best_moves, chances, expected_shares, judge_move
from wight.bots.expert.search import considered
from wight.bots.expert.weights import shipped
from wight.bots.parameters import Bounds
from wight_engine import Game
from wight_engine.queries import state_of
from wight_engine.whole import whole_number

__all__ = ["ADVICE_STEPS", "ExpertBot", "JudgedMove", "best_moves", "chances", "expected_shares", "judge_move"]

STEPS = 15_000


class ExpertBot(Bot):
    """Judges positions with a network that learned from self-play, and searches ahead to tell close moves apart.

    `steps` is the budget of its search for one decision. With 0 the network decides alone.
    """

    parameter_bounds: ClassVar[dict[str, Bounds]] = {"steps": (0, 4 * STEPS)}
    _search_steps: int = STEPS  # for a subclass that does not call `__init__`

    def __init__(self, steps: object = STEPS) -> None:
        number = whole_number(steps)
        if number is None or number < 0:
            raise ValueError(f"steps must be a whole number, 0 or more, not {steps!r}.")
        self._search_steps = number

    def decide(self, game: Game, rng: Random) -> Decision:
        require_turn(game)
        return considered(shipped(), state_of(game), self._search_steps).best(rng).command
