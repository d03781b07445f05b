"""Track and tokens, judged by the runs that they make possible."""

from collections import Counter
from random import Random
from typing import Final

from wight.bots.bot import corporation_of, passing, player_of
from wight.bots.box import BOX, CORPORATIONS
from wight.bots.greedy import track
from wight.bots.planner.playout import RUN_STEPS, after
from wight.types import Command, Offer
from wight_engine import Game
from wight_engine.box.companies import SHARES

LAYS_TRIED: Final = 8
LAYS_A_HEX: Final = 2
PROMISE: Final = 0.6  # the weight of what a lay may lead to later, against what it earns now
TOKEN_RUNS: Final = 5  # in how many runs a token must pay for itself
WHIM: Final = 0.5  # in pounds a run


def lay(game: Game, rng: Random) -> Command:
    corporation, tried = corporation_of(game), Counter[str]()
    best: Command = passing()
    best_worth = _income(game, corporation) + PROMISE * track.WORTH_A_TILE
    for promise, offer in track.ranked(game, rng):
        if tried.total() == LAYS_TRIED:
            break
        if tried[offer["hex"]] < LAYS_A_HEX:
            tried[offer["hex"]] += 1
            worth = _income(after(game, offer), corporation) + PROMISE * promise
            if worth > best_worth:
                best, best_worth = offer, worth
    return best


def place(game: Game, rng: Random) -> Offer:
    """A token counts for what it takes from the corporations of others, too."""
    corporation = corporation_of(game)
    cost = BOX["corporations"][corporation]["token_costs"][len(game.tokens(corporation))]
    stakes = {each: _stake(game, each) for each in CORPORATIONS if game.trains(each)}
    stakes[corporation] = max(_stake(game, corporation), 0.5)

    def worth(offer: Offer) -> float:
        trial, gain = after(game, offer), 0.0
        for each, stake in stakes.items():  # `sum` rounds floats differently from one Python to the next
            if stake:
                gain += stake * _income(trial, each)
        return gain - (stakes[corporation] * cost / TOKEN_RUNS if offer["type"] == "place_token" else 0)

    return max(game.legal(), key=lambda offer: worth(offer) + WHIM * rng.random())


def _income(game: Game, corporation: str) -> float:
    run = game.best_run(corporation=corporation, budget=RUN_STEPS)
    return float(run["revenue"] + run["subsidy"] / 2)


def _stake(game: Game, corporation: str) -> float:
    """How much more of a corporation's dividends goes to the player to act than to an average rival."""
    own, everyone = game.shares(player_of(game), corporation), sum(game.shares(p, corporation) for p in game.players)
    return (own - (everyone - own) / (len(game.players) - 1)) / SHARES
