"""The stock round: float what you have started, start what you can float, and put the rest into the best shares.

A sale is never undone in the same round, and every purchase uses up cash, so a round always comes to its end.
"""

from random import Random
from typing import Final

from wight.bots import offers as offered
from wight.bots.bot import unexpected
from wight.bots.box import moved
from wight.bots.greedy.auction import spare_cash
from wight.bots.greedy.outlook import is_doomed, share_outlook
from wight.types import Offer, ShareSource
from wight_engine import Game
from wight_engine.box.companies import PRESIDENT_SHARES, PRIVATES, SHARES, SHARES_TO_FLOAT
from wight_engine.queries import state_of
from wight_engine.rules.operating.depot import next_price
from wight_engine.state import Corporation, State

# Appeal is the gain on each pound spent; these three come before any such gain.
EXCHANGE, BAIL_OUT, FLOAT = 30.0, 20.0, 10.0
START: Final = 0.8
FERRY: Final = 0.05
CLOSING_PHASE: Final = 5  # soon after this, somebody buys the ferry and closes the other privates
WHIM: Final = 0.004  # appeals closer than this come in either order


def trade(game: Game, rng: Random) -> Offer:
    return ranked(game, rng)[0][1]


def ranked(game: Game, rng: Random) -> list[tuple[float, Offer]]:
    """The offers that are not plainly bad, each with its appeal, the best first. Passing has 0."""
    state = state_of(game)
    offers = offered.besides_sales(game, state)
    if not any(offer["type"] == "pass" for offer in reversed(offers)):
        return [(0.0, max(game.legal(), key=lambda offer: _least_missed(state, offer)))]
    rated: list[tuple[float, Offer]] = []
    # A holding is sold whole or not at all.
    sales = offered.sales(game, state)
    for index, sale in enumerate(sales):
        is_largest = index + 1 == len(sales) or sales[index + 1].corporation != sale.corporation
        if is_largest and _bails_out(state, state.corporations[sale.corporation], sale.count):
            rated.append((BAIL_OUT, sale.command.copy()))
    for offer in offers:
        if (appeal := _appeal(state, offer)) is not None:
            rated.append((appeal, offer))
    return sorted(rated, key=lambda pair: -pair[0] - WHIM * rng.random())


def _appeal(state: State, offer: Offer) -> float | None:
    match offer["type"]:
        case "buy_share":
            return _of_buying(state, state.corporations[offer["corporation"]], offer["source"])
        case "par":
            return _of_starting(state, state.corporations[offer["corporation"]], offer["price"])
        case "exchange_private":
            return _of_exchanging(state, offer["private"])
        case "buy_private":
            private, figures = offer["private"], state.rules.figures
            if PRIVATES[private].exchanges_for is None:
                return -FERRY if state.to_act().privates else FERRY
            is_closing = state.phase.number >= CLOSING_PHASE
            return None if is_closing else figures.private_income[private] / figures.private_value[private]
        case "pass":
            return 0.0
        case "sell_private":
            return None
    raise unexpected(offer)


def _of_buying(state: State, corporation: Corporation, source: ShareSource) -> float | None:
    cost = (corporation.par if source == "ipo" else corporation.price) or 1
    gain = share_outlook(state, corporation) / cost - 1
    if corporation.floated:
        return gain
    player, president = state.to_act(), corporation.president
    to_float = (SHARES_TO_FLOAT - sum(corporation.held)) * cost
    if president is None or president == player.seat:
        return FLOAT + gain if to_float <= player.cash else -0.5
    return max(gain, 0.01) if to_float <= player.cash + state.players[president].cash else -0.5


def _of_starting(state: State, corporation: Corporation, par: int) -> float | None:
    """The higher the par the better, since it is the treasury."""
    has_private = any(PRIVATES[each].exchanges_for == corporation.id for each in state.to_act().privates)
    if (SHARES_TO_FLOAT - has_private) * par > spare_cash(state):
        return None
    if SHARES * par + corporation.cash < next_price(state) and not corporation.trains:
        return -0.5 + par / 1000
    return START + (par + 10 * has_private) / 1000


def _of_exchanging(state: State, private: str) -> float:
    name, figures = PRIVATES[private].exchanges_for, state.rules.figures
    assert name is not None
    corporation = state.corporations[name]
    floats_own = corporation.is_led_by(state.to_act().seat) and not corporation.floated
    if state.phase.number >= CLOSING_PHASE or (floats_own and spare_cash(state) < 0):
        return EXCHANGE
    kept = figures.private_value[private] + figures.private_income[private] * (state.phase.operating_rounds + 1)
    return EXCHANGE if corporation.floated and share_outlook(state, corporation) > kept else -0.5


def _bails_out(state: State, corporation: Corporation, count: int) -> bool:
    """Leave another's corporation while its trains, and so its shares, are still worth something."""
    if corporation.is_led_by(state.seat) or not corporation.trains:
        return False
    return is_doomed(state, corporation) and moved(corporation.price, -count) > 0


def _least_missed(state: State, offer: Offer) -> tuple[bool, int, float]:
    """For a player over the limit: the one share with the poorest outlook, from another's corporation if possible."""
    if offer["type"] != "sell_shares":
        return True, 0, 0.0
    corporation, own = state.corporations[offer["corporation"]], state.to_act().seat
    others = [held for seat, held in enumerate(corporation.held) if seat != own]
    left = corporation.held[own] - offer["count"]
    keeps_office = corporation.president != own or left >= max(PRESIDENT_SHARES, *others)
    return keeps_office, -offer["count"], corporation.price - share_outlook(state, corporation)
