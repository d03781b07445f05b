"""Tokens: take the rich junctions, unless the money is needed for a train."""

from random import Random
from typing import Final

from wight.bots import offers as offered
from wight.bots.bot import passing
from wight.bots.geography import sites
from wight.bots.greedy.outlook import is_doomed
from wight.bots.greedy.track import shape_on
from wight.types import Command
from wight_engine import Game
from wight_engine.queries import state_of
from wight_engine.rules.operating.depot import next_price
from wight_engine.rules.operating.tokens import next_token_cost
from wight_engine.state import State

EXIT: Final = 15
WORTH_A_TOKEN: Final = 35
COST: Final = 0.35
WHIM: Final = 5.0


def place(game: Game, rng: Random) -> Command:
    state = state_of(game)
    corporation = state.actor
    cost = next_token_cost(state, corporation) or 0
    spoils_a_train = 0 <= corporation.cash - next_price(state) < cost
    if is_doomed(state, corporation) or (spoils_a_train and len(corporation.trains) < 2):
        return passing()
    offers = [offer for offer in offered.offers(game, state) if offer["type"] == "place_token"]
    best = max(offers, key=lambda offer: _worth(state, offer["stop"]) + WHIM * rng.random())
    return best if _worth(state, best["stop"]) >= WORTH_A_TOKEN + COST * cost else passing()


def _worth(state: State, city: str) -> int:
    hex = state.board.island.hex_of[city].id
    there = shape_on(state.board, sites(state.rules.two_player_map)[hex])
    return there.city_revenue + EXIT * there.edges.bit_count()
