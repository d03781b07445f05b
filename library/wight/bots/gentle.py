"""The bot `gentle`: the opponent for a first game."""

from random import Random

from wight.bots.bot import Bot, Decision, corporation_of, passing, player_of, require_turn
from wight.bots.box import BOX
from wight.bots.greedy import RULES, auction, stock
from wight.types import CommandLike, Offer
from wight_engine import Game


class GentleBot(Bot):
    """Plays like greedy, but never bids, takes no presidency from anyone, and is in no hurry to rust trains."""

    def decide(self, game: Game, rng: Random) -> Decision:
        require_turn(game)
        match game.step:
            case "bid":
                return passing()
            case "choose":
                return _choose(game, rng)
            case "trade":
                ranked = [offer for _, offer in stock.ranked(game, rng)]
                return next((offer for offer in ranked if _is_gentle(game, offer)), ranked[0])
            case "trains" if game.trains(corporation_of(game)) and _rusts_a_train(game):
                return passing()
        return RULES[game.step](game, rng)


def _choose(game: Game, rng: Random) -> CommandLike:
    """A corporation once everybody else has one, and otherwise the cheapest private."""
    offers = game.legal()
    starts = [offer for offer in offers if offer["type"] == "par"]
    if starts and _without_a_corporation(game) == [player_of(game)]:
        return starts[0]
    privates = [offer for offer in offers if offer["type"] == "buy_private"]
    if privates:
        return min(privates, key=lambda offer: game.private_value(offer["private"]))
    return auction.choose(game, rng)


def _is_gentle(game: Game, offer: Offer) -> bool:
    me = player_of(game)
    match offer["type"]:
        case "par":
            waiting = [player for player in _without_a_corporation(game) if player != me]
            unstarted = {each["corporation"] for each in game.legal() if each["type"] == "par"}
            return len(unstarted) > len(waiting)
        case "buy_share":
            return not _takes_over(game, offer["corporation"])
        case "exchange_private":
            return not _takes_over(game, BOX["privates"][offer["private"]]["exchanges_for"] or "")
        case "sell_shares":
            return False
    return True


def _takes_over(game: Game, corporation: str) -> bool:
    me, president = player_of(game), game.president(corporation)
    if president is None or president == me:
        return False
    return game.shares(me, corporation) >= game.shares(president, corporation)


def _without_a_corporation(game: Game) -> list[str]:
    presidents = {game.president(corporation) for corporation in BOX["corporations"]}
    return [player for player in game.players if player not in presidents]


def _rusts_a_train(game: Game) -> bool:
    """Whether the depot's next train would rust one that is in use."""
    in_use = {train for corporation in BOX["corporations"] for train in game.trains(corporation)}
    return any(game.rusts_at(train) == game.trains_sold + 1 for train in in_use)
