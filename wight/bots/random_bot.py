"""The bot `random`."""

from random import Random

from engine import Game
from wight.bots.bot import Bot, Json


class RandomBot(Bot):
    """Plays at random, but floats corporations, builds, runs and buys trains."""

    def decide(self, game: Game, rng: Random) -> Json:
        if game.step == "run":
            return {"type": "run_routes", "routes": game.best_run(budget=0)["routes"]}
        offers = game.legal()
        offer = rng.choices(offers, [_weight(game, offer) for offer in offers])[0]
        return {key: value["min"] if isinstance(value, dict) else value for key, value in offer.items()}


def _weight(game: Game, offer: Json) -> float:
    match offer["type"]:
        case "buy_share":
            return 100 if game.president(offer["corporation"]) == game.player else 10
        case "buy_train":
            return 0.01 if "seller" in offer else 10
        case "sell_shares" | "sell_private":
            return 0.001
        case "dividend":
            return 1 if offer["kind"] == "withhold" else 2
    return 1
