"""The bot `planner`: it tries the most promising moves on copies of the game, and takes the one that turns out best."""

from random import Random
from typing import assert_never

from wight.bots.bot import Bot, Decision
from wight.bots.greedy import RULES
from wight.bots.planner import building, choices
from wight.bots.planner.playout import best_played_out
from wight_engine import Game


class PlannerBot(Bot):
    """Looks ahead, by playing its best few moves out on copies of the game."""

    def decide(self, game: Game, rng: Random) -> Decision:
        step = game.step
        match step:
            case "track":
                return building.lay(game, rng)
            case "token":
                return building.place(game)
            case "trade":
                return best_played_out(game, choices.trades(game), rng)
            case "dividend":
                return best_played_out(game, choices.dividends(game, rng), rng)
            case "trains":
                return best_played_out(game, choices.train_purchases(game, rng), rng)
            case "bid" | "choose" | "home_tile" | "discard" | "run" | "consent" | None:
                return RULES[step](game, rng)
        assert_never(step)
