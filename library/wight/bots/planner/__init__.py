"""The bot `planner`: it tries the most promising moves on copies of the game, and takes the one that turns out best."""

from random import Random
from typing import ClassVar, assert_never

from wight.bots.bot import Bot, Decision, require_turn
from wight.bots.greedy import RULES
from wight.bots.parameters import Bounds
from wight.bots.planner import building, choices
from wight.bots.planner.playout import STEPS, best_played_out
from wight_engine import Game
from wight_engine.whole import whole_number


class PlannerBot(Bot):
    """Looks ahead, by playing its best few moves out on copies of the game."""

    parameter_bounds: ClassVar[dict[str, Bounds]] = {"steps": (1, 10_000)}
    _playout_steps: int = STEPS  # for a subclass that does not call `__init__`

    def __init__(self, steps: object = STEPS) -> None:
        """`steps` is how many commands it plays out for one decision."""
        number = whole_number(steps)
        if number is None or number < 1:
            raise ValueError(f"steps must be a whole number from 1 up, not {steps!r}.")
        self._playout_steps = number

    def decide(self, game: Game, rng: Random) -> Decision:
        require_turn(game)
        step = game.step
        match step:
            case "track":
                return building.lay(game, rng)
            case "token":
                return building.place(game, rng)
            case "trade":
                return best_played_out(game, choices.trades(game, rng), rng, self._playout_steps)
            case "dividend":
                return best_played_out(game, choices.dividends(game, rng), rng, self._playout_steps)
            case "trains":
                return best_played_out(game, choices.train_purchases(game, rng), rng, self._playout_steps)
            case "bid" | "choose" | "home_tile" | "discard" | "run" | "consent" | None:
                return RULES[step](game, rng)
        assert_never(step)
