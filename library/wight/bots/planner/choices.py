"""The few moves that are worth playing out. The greedy bot's comes first, and wins a tie."""

from random import Random

from wight.bots.bot import Json, corporation_of
from wight.bots.greedy import GreedyBot, stock
from wight_engine import Game

TRADES = 3
TRAIN_PURCHASES = 4


def trades(game: Game) -> list[Json]:
    """The most appealing, with one at most for each corporation or private."""
    best: dict[str | None, Json] = {}
    for _, offer in stock.ranked(game):
        best.setdefault(offer.get("corporation") or offer.get("private"), offer)
    return list(best.values())[:TRADES]


def dividends(game: Game, rng: Random) -> list[Json]:
    return _led_by_greedy(game, rng, game.legal())


def train_purchases(game: Game, rng: Random) -> list[Json]:
    """From the depot or, for a corporation with no train, from another of the player's for next to nothing."""
    offers = game.legal()
    commands = [offer for offer in offers if "seller" not in offer]
    if not game.trains(corporation_of(game)):
        own = [offer for offer in offers if "seller" in offer and game.president(offer["seller"]) == game.player]
        commands += [offer | {"price": offer["price"]["min"]} for offer in own]
    return _led_by_greedy(game, rng, commands)[:TRAIN_PURCHASES]


def _led_by_greedy(game: Game, rng: Random, commands: list[Json]) -> list[Json]:
    first = GreedyBot().decide(game, rng)
    return [first, *(command for command in commands if command != first)]
