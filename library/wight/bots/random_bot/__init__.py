"""The bot `random`."""

from random import Random

from wight.bots.bot import Bot, Decision, require_turn
from wight.bots.random_bot.choosing import choose
from wight_engine import Game


class RandomBot(Bot):
    """Plays at random, but floats corporations, builds, runs and buys trains."""

    def decide(self, game: Game, rng: Random) -> Decision:
        require_turn(game)
        return choose(game, game._state, rng)
