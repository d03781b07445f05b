"""A trained policy as a bot, for batches, tournaments and self-play."""

from collections.abc import Callable
from random import Random
from typing import SupportsIndex

from wight.bots.bot import Bot, Decision, require_turn
from wight.env.choice import Choice, Mask, Observation, best_run
from wight.env.episode import checked_action
from wight_engine import Game


class PolicyBot(Bot):
    """Plays the actions that `policy(observation, mask)` gives, and the best run."""

    def __init__(self, policy: Callable[[Observation, Mask], SupportsIndex]) -> None:
        self.policy = policy

    def decide(self, game: Game, rng: Random) -> Decision:
        require_turn(game)
        if game.step == "run":
            return best_run(game)
        choice, command = Choice(game), None
        while command is None:
            command = choice.take(checked_action(self.policy(choice.observation(), choice.mask())))
        return command
