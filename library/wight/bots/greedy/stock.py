"""The stock round: float what you have started, start what you can float, and put the rest into the best shares.

A sale is never undone in the same round, and every purchase uses up cash, so a round always comes to its end.
"""

from random import Random
from typing import Final

from wight.bots.bot import player_of, unexpected
from wight.bots.box import OPERATING_ROUNDS, PRIVATES, moved
from wight.bots.greedy.auction import spare_cash
from wight.bots.greedy.outlook import is_doomed, share_outlook
from wight.types import Offer, ShareSource
from wight_engine import Game
from wight_engine.box.companies import PRESIDENT_SHARES, SHARES, SHARES_TO_FLOAT

# Appeal is the gain on each pound spent; these three come before any such gain.
EXCHANGE, BAIL_OUT, FLOAT = 30.0, 20.0, 10.0
START: Final = 0.8
FERRY: Final = 0.05
CLOSING_PHASE: Final = 5  # soon after this, somebody buys the ferry and closes the other privates


def trade(game: Game, rng: Random) -> Offer:
    return ranked(game)[0][1]


def ranked(game: Game) -> list[tuple[float, Offer]]:
    """The offers that are not plainly bad, each with its appeal, the best first. Passing has 0."""
    offers = game.legal()
    if not any(offer["type"] == "pass" for offer in offers):
        return [(0.0, max(offers, key=lambda offer: _least_missed(game, offer)))]
    rated = [(appeal, offer) for offer in _without_part_sales(offers) if (appeal := _appeal(game, offer)) is not None]
    return sorted(rated, key=lambda pair: -pair[0])


def _without_part_sales(offers: list[Offer]) -> list[Offer]:
    """A holding is sold whole or not at all. Most offers are to sell a part, so they are not even weighed."""
    largest: dict[str, int] = {}
    for offer in offers:
        if offer["type"] == "sell_shares":
            largest[offer["corporation"]] = max(offer["count"], largest.get(offer["corporation"], 0))
    return [each for each in offers if each["type"] != "sell_shares" or each["count"] == largest[each["corporation"]]]


def _appeal(game: Game, offer: Offer) -> float | None:
    match offer["type"]:
        case "sell_shares":
            return _of_selling(game, offer["corporation"], offer["count"])
        case "buy_share":
            return _of_buying(game, offer["corporation"], offer["source"])
        case "par":
            return _of_starting(game, offer["corporation"], offer["price"])
        case "exchange_private":
            return _of_exchanging(game, offer["private"])
        case "buy_private":
            private = offer["private"]
            if PRIVATES[private]["exchanges_for"] is None:
                return -FERRY if len(game.privates(player_of(game))) else FERRY
            return game.private_income(private) / game.private_value(private) if game.phase < CLOSING_PHASE else None
        case "pass":
            return 0.0
        case "sell_private":
            return None
    raise unexpected(offer)


def _of_buying(game: Game, corporation: str, source: ShareSource) -> float | None:
    player = player_of(game)
    cost = (game.par(corporation) if source == "ipo" else game.price(corporation)) or 1
    gain = share_outlook(game, corporation) / cost - 1
    if game.has_floated(corporation):
        return gain
    missing = SHARES_TO_FLOAT - sum(game.shares(each, corporation) for each in game.players)
    if missing * cost <= game.cash(player) and game.president(corporation) in (player, None):
        return FLOAT + gain
    president = game.president(corporation)
    backing = game.cash(player) + (game.cash(president) if president and president != player else 0)
    return max(gain, 0.01) if missing * cost <= backing else -0.5


def _of_starting(game: Game, corporation: str, par: int) -> float | None:
    """The higher the par the better, since it is the treasury."""
    has_private = any(PRIVATES[each]["exchanges_for"] == corporation for each in game.privates(player_of(game)))
    if (SHARES_TO_FLOAT - has_private) * par > spare_cash(game):
        return None
    if SHARES * par + game.treasury(corporation) < game.train_price(game.next_train) and not game.trains(corporation):
        return -0.5 + par / 1000
    return START + (par + 10 * has_private) / 1000


def _of_exchanging(game: Game, private: str) -> float:
    corporation, income = PRIVATES[private]["exchanges_for"], game.private_income(private)
    assert corporation is not None
    floats_own = game.president(corporation) == game.player and not game.has_floated(corporation)
    if game.phase >= CLOSING_PHASE or (floats_own and spare_cash(game) < 0):
        return EXCHANGE
    kept = game.private_value(private) + income * (OPERATING_ROUNDS[game.phase] + 1)
    return EXCHANGE if game.has_floated(corporation) and share_outlook(game, corporation) > kept else -0.5


def _of_selling(game: Game, corporation: str, count: int) -> float | None:
    """Leave another's corporation while its trains, and so its shares, are still worth something."""
    if game.president(corporation) == game.player:
        return None
    if not game.trains(corporation) or not moved(game.price(corporation) or 0, -count):
        return None
    return BAIL_OUT if is_doomed(game, corporation) else None


def _least_missed(game: Game, offer: Offer) -> tuple[bool, int, float]:
    """For a player over the limit: the one share with the poorest outlook, from another's corporation if possible."""
    if offer["type"] != "sell_shares":
        return True, 0, 0.0
    corporation = offer["corporation"]
    held = [game.shares(each, corporation) for each in game.players if each != game.player]
    left = game.shares(player_of(game), corporation) - offer["count"]
    keeps_office = game.president(corporation) != game.player or left >= max(PRESIDENT_SHARES, *held)
    return keeps_office, -offer["count"], (game.price(corporation) or 0) - share_outlook(game, corporation)
