"""The bot `random`. Uniformly random play never gets a corporation going, so it leans towards moves that do."""

from random import Random

from wight.bots.bot import Bot, Json, corporation_of, passing
from wight_engine import Game

HIGHEST_BID = 60
RAISES = 3  # steps of 5 above the least bid
PAYS_OUT = 0.6
BUILDS = 0.7  # once the corporation earns anything


class RandomBot(Bot):
    """Plays at random, but floats corporations, builds, runs and buys trains."""

    def decide(self, game: Game, rng: Random) -> Json:
        step = game.step
        if step == "run":
            return {"type": "run_routes", "routes": game.best_run(budget=0)["routes"]}
        if step == "dividend":
            return {"type": "dividend", "kind": "payout" if rng.random() < PAYS_OUT else "withhold"}
        if step == "track" and game.revenue(corporation_of(game)) and rng.random() >= BUILDS:
            return passing()
        offers = game.legal()
        if step not in ("bid", "trade", "trains"):
            return rng.choice(offers)
        offer = rng.choices(offers, [_weight(game, offer) for offer in offers])[0]
        if offer["type"] == "bid":
            amounts = offer["amount"]
            offer["amount"] = min(amounts["min"] + 5 * rng.randrange(RAISES), amounts["max"])
        elif "seller" in offer:
            prices = offer["price"]
            offer["price"] = rng.randrange(prices["min"], prices["max"] + 1, prices["step"])
        return offer


def _weight(game: Game, offer: Json) -> float:
    """Against 1 for passing."""
    match offer["type"]:
        case "sell_shares":
            return 0.01 if game.president(offer["corporation"]) == game.player else 0.04
        case "buy_share":
            return 2 if game.has_floated(offer["corporation"]) else 12
        case "buy_train" if "seller" in offer:
            return 0.02 if game.trains(corporation_of(game)) else 0.2
        case "buy_train":
            return 6
        case "bid":
            return 1 if offer["amount"]["min"] <= HIGHEST_BID else 0
        case "sell_private":
            return 0.02
        case "par" | "exchange_private" | "buy_private":
            return 0.4
    return 1
