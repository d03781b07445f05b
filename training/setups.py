"""The games that training plays: mostly the standard one. It never changes the count of trains, or the privates."""

from random import Random

from wight import OPTIONS, Game
from wight.types import HouseRulesLike
from wight_engine.box.money import CERTIFICATE_LIMIT, STARTING_CASH
from wight_engine.box.trains import TRAINS

NAMES = ("Ann", "Bob", "Cat", "Dan")
TABLES = (2, 2, 3, 3, 4)
WITH_OPTIONS = 0.2
WITH_HOUSE_RULES = 0.08


def any_game(rng: Random) -> Game:
    players = rng.choice(TABLES)
    options = [rng.choice(["original_game", rng.choice(list(OPTIONS))])] if rng.random() < WITH_OPTIONS else []
    house_rules = _any_house_rule(rng, players) if rng.random() < WITH_HOUSE_RULES else None
    return Game(NAMES[:players], options, house_rules=house_rules)


def _any_house_rule(rng: Random, players: int) -> HouseRulesLike:
    prices = {name: {"price": int(round(train.price * rng.uniform(0.7, 1.3), -1))} for name, train in TRAINS.items()}
    rules: list[HouseRulesLike] = [
        {"starting_cash": {str(players): int(STARTING_CASH[players] * rng.uniform(0.7, 1.5))}},
        {"certificate_limit": {str(players): int(CERTIFICATE_LIMIT[players] * rng.uniform(0.6, 1.2))}},
        {"bank": rng.randrange(6_000, 16_000, 500)},
        {"trains": prices},
    ]
    return rng.choice(rules)
