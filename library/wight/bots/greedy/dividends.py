"""Dividends: pay out, except to save for the train that the corporation is about to need."""

from random import Random
from typing import Final

from wight.bots.greedy.outlook import is_doomed
from wight.types import DividendCommand
from wight_engine import Game
from wight_engine.queries import state_of

LOWEST_SAFE_PRICE: Final = 20  # withholding below this risks bankruptcy


def declare(game: Game, rng: Random) -> DividendCommand:
    state = state_of(game)
    corporation = state.actor
    saves = is_doomed(state, corporation) and corporation.price >= LOWEST_SAFE_PRICE and not game.ending
    return {"type": "dividend", "kind": "withhold" if saves else "payout"}
