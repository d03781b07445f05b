"""The bot `random`."""

from random import Random

from wight.bots.bot import Bot, Decision
from wight.bots.random_bot.choosing import choose
from wight_engine import Game


class RandomBot(Bot):
    """Plays at random, but floats corporations, builds, runs and buys trains."""

    def decide(self, game: Game, rng: Random) -> Decision:
        return choose(game, rng)
