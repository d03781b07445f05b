"""The few moves that are worth playing out. The greedy bot's comes first, and wins a tie."""

from collections.abc import Sequence
from random import Random
from typing import Final

from wight.bots.bot import at_price, corporation_of, unexpected
from wight.bots.greedy import RULES, stock
from wight.types import CommandLike, Offer
from wight_engine import Game

TRADES: Final = 3
TRAIN_PURCHASES: Final = 4


def trades(game: Game, rng: Random) -> list[Offer]:
    """The most appealing, with one at most for each corporation or private."""
    best: dict[str | None, Offer] = {}
    for _, offer in stock.ranked(game, rng):
        best.setdefault(_subject(offer), offer)
    return list(best.values())[:TRADES]


def _subject(offer: Offer) -> str | None:
    match offer["type"]:
        case "par" | "buy_share" | "sell_shares":
            return offer["corporation"]
        case "buy_private" | "sell_private" | "exchange_private":
            return offer["private"]
        case "pass":
            return None
    raise unexpected(offer)


def dividends(game: Game, rng: Random) -> list[CommandLike]:
    return _led_by_greedy(game, rng, game.legal())


def train_purchases(game: Game, rng: Random) -> list[CommandLike]:
    """From the depot or, for a corporation with no train, from another of the player's for next to nothing."""
    offers = game.legal()
    commands: list[CommandLike] = [offer for offer in offers if "seller" not in offer]
    if not game.trains(corporation_of(game)):
        sales = [offer for offer in offers if offer["type"] == "buy_train" and "seller" in offer]
        own = [offer for offer in sales if game.president(offer["seller"]) == game.player]
        commands += [at_price(offer, offer["price"]["min"]) for offer in own]
    return _led_by_greedy(game, rng, commands)[:TRAIN_PURCHASES]


def _led_by_greedy(game: Game, rng: Random, commands: Sequence[CommandLike]) -> list[CommandLike]:
    first = RULES[game.step](game, rng)
    return [first, *(command for command in commands if command != first)]
