"""The bot `greedy`: a rule of thumb for each step."""

from collections.abc import Callable
from random import Random

from wight.bots.bot import Bot, Decision, require_turn
from wight.bots.greedy import auction, dividends, stock, tokens, track, trains
from wight.types import CommandLike, RunRoutesCommand
from wight_engine import Game
from wight_engine.rules.ending import OVER
from wight_engine.rules.operating.run import best_command

RUN_STEPS = 20_000  # nearly always enough for the best run, and a bound on the time where it is not


class GreedyBot(Bot):
    """Plays like a careful beginner, one move at a time."""

    def decide(self, game: Game, rng: Random) -> Decision:
        step = game._state.step
        if step == OVER:
            require_turn(game)
        return RULES[step](game, rng)


def run(game: Game, rng: Random) -> RunRoutesCommand:
    return best_command(game._state, RUN_STEPS)


RULES: dict[str | None, Callable[[Game, Random], CommandLike]] = {
    "bid": auction.bid,
    "choose": auction.choose,
    "trade": stock.trade,
    "home_tile": track.lay,
    "discard": trains.discard,
    "track": track.lay,
    "token": tokens.place,
    "run": run,
    "dividend": dividends.declare,
    "trains": trains.buy,
    "consent": trains.answer,
}
