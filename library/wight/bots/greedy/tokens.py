"""Tokens: take the rich junctions, unless the money is needed for a train."""

from random import Random
from typing import Final

from wight.bots.bot import corporation_of, passing
from wight.bots.box import BOX
from wight.bots.geography import sites
from wight.bots.greedy.outlook import is_doomed
from wight.bots.greedy.track import hex_of, shape_on
from wight.types import Command
from wight_engine import Game

EXIT: Final = 15
WORTH_A_TOKEN: Final = 35
COST: Final = 0.35


def place(game: Game, rng: Random) -> Command:
    corporation = corporation_of(game)
    cost = BOX["corporations"][corporation]["token_costs"][len(game.tokens(corporation))]
    spoils_a_train = 0 <= game.treasury(corporation) - game.train_price(game.next_train) < cost
    if is_doomed(game, corporation) or (spoils_a_train and len(game.trains(corporation)) < 2):
        return passing()
    offers = [offer for offer in game.legal() if offer["type"] == "place_token"]
    best = max(offers, key=lambda offer: _worth(game, offer["stop"]))
    return best if _worth(game, best["stop"]) >= WORTH_A_TOKEN + COST * cost else passing()


def _worth(game: Game, city: str) -> int:
    there = shape_on(game, hex_of(city), sites(game.options)[hex_of(city)])
    return there.city_revenue + EXIT * there.edges.bit_count()
