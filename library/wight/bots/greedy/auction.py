"""The opening auction: pay a little for a good choice, and keep the cash to float a corporation."""

from random import Random
from typing import Final

from wight.bots.bot import passing, unexpected
from wight.bots.box import BOX, PRIVATES
from wight.bots.offers import offers
from wight.types import Command, Offer
from wight_engine import Game
from wight_engine.box.companies import SHARES_TO_FLOAT
from wight_engine.queries import state_of
from wight_engine.state import State

# How much more than its cost each item is worth, with the printed numbers.
BARGAIN: Final = {"RPSC": 70, "IOW": 65, "C&N": 60, "CMH": 55, "YHC": 25, "BHC": 15}
LOWEST_PAR: Final[int] = BOX["layers"]["1"]["lowest_par"]
WHIM: Final = 0.25
INCOMES: Final = 4  # how many of a private's incomes a bidder counts on
HIGH_BID: Final = 100  # above it bids rise by a quarter, so that an auction is short however much is at stake


def bid(game: Game, rng: Random) -> Command:
    state = state_of(game)
    offer = next((offer for offer in offers(game, state) if offer["type"] == "bid"), None)
    if offer is None:
        return passing()
    least, most, spare = offer["amount"]["min"], offer["amount"]["max"], spare_cash(state)
    zeal = rng.uniform(1 - 2 * WHIM, 1)
    limit = max([min(int(zeal * _bargain(state, item)), spare - _outlay(state, item)) for item in state.auction.items])
    if least > limit:
        return passing()
    return {"type": "bid", "amount": least if least <= HIGH_BID else min(least + least // 4, limit, most)}


def choose(game: Game, rng: Random) -> Offer:
    state = state_of(game)
    spare = spare_cash(state)

    def appeal(offer: Offer) -> float:
        if offer["type"] == "buy_private":
            item, par = offer["private"], 0
        elif offer["type"] == "par":
            item, par = offer["corporation"], offer["price"]
        else:
            raise unexpected(offer)
        if (outlay := _outlay(state, item, par)) > spare:
            return -outlay
        return _bargain(state, item) * whims[item] + par / 100

    whims = {item: rng.uniform(1 - WHIM, 1 + WHIM) for item in BARGAIN}
    return max(game.legal(), key=appeal)


def spare_cash(state: State) -> int:
    """The cash of the player to act, less what it takes to float their corporations alone."""
    player = state.to_act()
    spare = player.cash
    for corporation in state.all_corporations:
        if corporation.is_led_by(player.seat) and not corporation.floated:
            spare -= (SHARES_TO_FLOAT - corporation.held[player.seat]) * corporation.par
    return spare


def _bargain(state: State, item: str) -> int:
    if item not in PRIVATES:
        return BARGAIN[item]
    richer = state.rules.figures.private_income[item] - PRIVATES[item]["income"]
    dearer = state.rules.figures.private_value[item] - PRIVATES[item]["value"]
    return BARGAIN[item] + INCOMES * richer - dearer // 2


def _outlay(state: State, item: str, par: int = LOWEST_PAR) -> int:
    return state.rules.figures.private_value[item] if item in PRIVATES else SHARES_TO_FLOAT * par
