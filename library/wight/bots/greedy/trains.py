"""Trains: never be without one, and spend the treasury on better ones, since it counts for nothing at the end.

Only a corporation with no train buys from another, so trains never go back and forth.
"""

from random import Random
from typing import Final

from wight.bots import offers as offered
from wight.bots.bot import at_price, passing
from wight.bots.box import BOX
from wight.types import BuyTrainOffer, Command, CommandLike
from wight_engine import Game
from wight_engine.box.trains import Train
from wight_engine.queries import state_of

# Trains of one size: at first, and once the corporation runs. A third brings the next phase nearer.
ENOUGH_AT_FIRST, ENOUGH = 2, 3
SIZE: Final = {name: train["phase"] for name, train in BOX["trains"].items()}


def buy(game: Game, rng: Random) -> CommandLike:
    state = state_of(game)
    buyer = state.actor
    best: Train | None = None
    for train in offered.depot_trains(game, state):
        if best is None or train.phase > best.phase:
            best = train
    enough = ENOUGH if buyer.revenue else ENOUGH_AT_FIRST
    if best is not None and sum(owned.phase >= best.phase for owned in buyer.trains) < enough:
        return {"type": "buy_train", "train": best.name}
    offers = [] if buyer.trains else [offer for offer in game.legal() if offer["type"] == "buy_train"]
    spares = [offer for offer in offers if _is_spare(game, offer)]
    if spares:
        smallest = min(spares, key=lambda offer: SIZE[offer["train"]])
        return at_price(smallest, smallest["price"]["min"])
    return passing()


def answer(game: Game, rng: Random) -> Command:
    """Sell a second train for its face value or more, and an only train for the price of a new one."""
    request = game.view()["consent"]
    assert request is not None
    is_only = len(game.trains(request["seller"])) == 1
    least = 2 * game.train_price(game.next_train) if is_only else game.train_price(request["train"])
    return {"type": "accept"} if request["price"] >= least else {"type": "decline"}


def discard(game: Game, rng: Random) -> Command:
    offers = [offer for offer in game.legal() if offer["type"] == "discard_train"]
    return min(offers, key=lambda offer: SIZE[offer["train"]])


def _is_spare(game: Game, offer: BuyTrainOffer) -> bool:
    seller = offer.get("seller")
    return seller is not None and game.president(seller) == game.player and len(game.trains(seller)) > 1
