"""Dividends: pay out, except to save for the train that the corporation is about to need."""

from random import Random
from typing import Final

from wight.bots.bot import corporation_of
from wight.bots.greedy.outlook import is_doomed
from wight.types import DividendCommand
from wight_engine import Game

LOWEST_SAFE_PRICE: Final = 20  # withholding below this risks bankruptcy


def declare(game: Game, rng: Random) -> DividendCommand:
    corporation = corporation_of(game)
    saves = is_doomed(game, corporation) and not game.ending and (game.price(corporation) or 0) >= LOWEST_SAFE_PRICE
    return {"type": "dividend", "kind": "withhold" if saves else "payout"}
