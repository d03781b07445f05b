"""A bot that strips corporations and leaves the shells to others. Training never meets it."""

from random import Random

from wight import Game, PlannerBot
from wight.bots.bot import Decision, at_price, corporation_of, player_of
from wight.bots.box import CORPORATIONS
from wight.types import CommandLike
from wight_engine.box.companies import PRESIDENT_SHARES


class Looter(PlannerBot):
    """Moves trains and cash out of the corporation that rivals own most of, and then dumps it on them.

    It also bids the least for rivals' trains. All else it plays as `planner` does.
    """

    def decide(self, game: Game, rng: Random) -> Decision:
        trick = _dump(game) if game.step == "trade" else _loot(game, rng) if game.step == "trains" else None
        return trick or super().decide(game, rng)


def victim(game: Game) -> str | None:
    """Of two or more corporations of the player's, the one in which they have the least lead, if it has an heir."""
    player = player_of(game)
    own = [each for each in CORPORATIONS if game.president(each) == player and game.has_floated(each)]
    heirs = {each: max(game.shares(other, each) for other in game.players if other != player) for each in own}
    dumpable = [each for each in own if heirs[each] >= PRESIDENT_SHARES]
    return min(dumpable, key=lambda each: game.shares(player, each) - heirs[each]) if dumpable and own[1:] else None


def _loot(game: Game, rng: Random) -> CommandLike | None:
    buyer, looted = corporation_of(game), victim(game)
    sales = [offer for offer in game.legal() if offer["type"] == "buy_train" and "seller" in offer]
    for offer in sales:
        is_own = game.president(offer["seller"]) == game.player
        if buyer == looted and is_own and offer["price"]["max"] >= game.train_price(offer["train"]):
            return at_price(offer, offer["price"]["max"])  # the treasury goes for a sister's smallest train
        if not is_own and offer["price"]["min"] == offer["price"]["step"] and rng.random() < 0.2:
            return at_price(offer, offer["price"]["min"])
    # The last train stays, since the shares would sell for half without it.
    spares = [offer for offer in sales if offer["seller"] == looted and game.trains(offer["seller"])[1:]]
    return at_price(spares[-1], spares[-1]["price"]["min"]) if spares else None


def _dump(game: Game) -> CommandLike | None:
    shell = victim(game)
    if shell is None or game.treasury(shell) >= game.train_price(game.next_train):
        return None
    if len(game.trains(shell)) > 1 or any(game.rusts_at(train) is None for train in game.trains(shell)):
        return None
    sales = [offer for offer in game.legal() if offer["type"] == "sell_shares" and offer["corporation"] == shell]
    return sales[-1] if sales else None
