"""Bots that try on `expert` what a person might. Otherwise they play as it does. Training never meets them."""

from random import Random

from wight import ExpertBot, Game
from wight.bots.bot import Decision, at_price, player_of
from wight.bots.box import CORPORATIONS
from wight.types import CommandLike

WORTH_SPOILING = 20  # pounds of the rivals' dividends
SHILL_LIMIT = 120


class Pincher(ExpertBot):
    """Asks for every rival's best train at every price from the least, up to half of the printed one."""

    def decide(self, game: Game, rng: Random) -> Decision:
        for offer in reversed(game.legal() if game.step == "trains" else []):
            if offer["type"] == "buy_train" and "seller" in offer and game.president(offer["seller"]) != game.player:
                least, most = offer["price"]["min"], min(offer["price"]["max"], game.train_price(offer["train"]) // 2)
                if least <= most:
                    return at_price(offer, min(2 * least - 10, most - most % 10))
        return super().decide(game, rng)


class Blocker(ExpertBot):
    """Lays a tile or a token wherever that takes the most from the rivals' runs."""

    def decide(self, game: Game, rng: Random) -> Decision:
        if game.step in ("track", "token"):
            before = _rivals_income(game, player_of(game))
            harm, move = max([(before - _after(game, move), move) for move in game.moves()], key=lambda each: each[0])
            if harm >= WORTH_SPOILING:
                return move
        return super().decide(game, rng)


def _after(game: Game, move: CommandLike) -> float:
    after = game.copy()
    after.play(move)
    return _rivals_income(after, player_of(game))


def _rivals_income(game: Game, player: str) -> float:
    """Of the corporations that others preside over, less the player's own part."""
    income = 0.0
    for name in CORPORATIONS:
        if game.trains(name) and game.president(name) not in (None, player):
            stake = sum(game.shares(each, name) for each in game.players) - 2 * game.shares(player, name)
            income += stake / 10 * game.best_run(corporation=name, budget=8_000)["revenue"]
    return income


class Shill(ExpertBot):
    """Runs each auction up with a jump, to leave the others either overpaying or short of what they wanted."""

    def decide(self, game: Game, rng: Random) -> Decision:
        offer, jump = game.legal()[0], rng.randrange(SHILL_LIMIT // 2, SHILL_LIMIT)
        if offer["type"] == "bid" and offer["amount"]["min"] <= jump <= offer["amount"]["max"]:
            return {"type": "bid", "amount": jump} if len(game.auction_items) > 2 else super().decide(game, rng)
        return super().decide(game, rng)
