"""The bot `greedy`."""

from random import Random

from engine import Game
from wight.bots.bot import Json
from wight.bots.random_bot import RandomBot


class GreedyBot(RandomBot):
    """Makes its best runs."""

    def decide(self, game: Game, rng: Random) -> Json:
        if game.step == "run":
            return {"type": "run_routes", "routes": game.best_run(budget=20_000)["routes"]}
        return super().decide(game, rng)
