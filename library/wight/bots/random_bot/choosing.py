"""Uniformly random play never gets a corporation going, so it leans towards moves that do."""

from random import Random
from typing import Final

from wight.bots import offers as offered
from wight.bots.bot import at_price, passing, require_turn, unexpected
from wight.types import CommandLike, Offer
from wight_engine import Game
from wight_engine.box.money import BID_STEP
from wight_engine.queries import state_of
from wight_engine.rules.ending import OVER
from wight_engine.rules.operating import run
from wight_engine.state import State

HIGHEST_BID: Final = 60
RAISES: Final = 3  # multiples of BID_STEP above the least bid
PAYS_OUT: Final = 0.6
BUILDS: Final = 0.7  # once the corporation earns anything
# Few games last this long, but house rules can keep one going to the turn limit. From this turn on it passes and
# withholds, so that its corporations fold and the turns that are left take few commands.
WEARY_TURN: Final = 25


def choose(game: Game, rng: Random) -> CommandLike:
    state = state_of(game)
    step, is_weary = state.step, state.turn >= WEARY_TURN
    if step == OVER:
        require_turn(game)
    if step == "run":
        return run.best_command(state, steps=0)
    if step == "dividend":
        return {"type": "dividend", "kind": "payout" if rng.random() < PAYS_OUT and not is_weary else "withhold"}
    if step == "track":
        rests = state.actor.revenue > 0 and rng.random() >= BUILDS
        return passing() if rests or is_weary else _lay(game, state, rng)
    offers = offered.besides_sales(game, state) if step == "trade" else offered.offers(game, state)
    if is_weary and passing() in offers:
        return passing()
    if step == "trade":
        return _trade(game, state, offers, rng)
    if step != "trains" and step != "bid":
        return offers[_below(len(offers), rng)]
    return _completed(offers[_drawn([_weight(state, offer) for offer in offers], rng)], rng)


def _lay(game: Game, state: State, rng: Random) -> CommandLike:
    """Each lay is as likely as passing."""
    lays = offered.lays(game, state)
    count = 0
    for each in lays:
        count += len(each.layouts)
    drawn = _below(count + 1, rng)
    for each in lays:
        if drawn < len(each.layouts):
            return each.command(each.layouts[drawn])
        drawn -= len(each.layouts)
    return passing()


def _trade(game: Game, state: State, offers: list[Offer], rng: Random) -> CommandLike:
    """One of these offers, or a sale of shares."""
    sales, weights = offered.sales(game, state), []
    weight, weighed = 0.0, ""
    for sale in sales:
        if sale.corporation != weighed:
            weighed = sale.corporation
            weight = 0.01 if state.corporations[weighed].is_led_by(state.seat) else 0.04
        weights.append(weight)
    for offer in offers:
        weights.append(_weight(state, offer))
    drawn = _drawn(weights, rng)
    return sales[drawn].command.copy() if drawn < len(sales) else offers[drawn - len(sales)]


def _below(count: int, rng: Random) -> int:
    """As `rng.randrange` draws it, which is not compiled."""
    if type(rng) is not Random:
        return rng.randrange(count)
    bits = count.bit_length()
    drawn: int = rng.getrandbits(bits)
    while drawn >= count:
        drawn = rng.getrandbits(bits)
    return drawn


def _drawn(weights: list[float], rng: Random) -> int:
    """An index, as `rng.choices` draws one."""
    total = reached = 0.0
    for weight in weights:
        total += weight
    drawn: float = rng.random() * total
    for index in range(len(weights)):
        reached += weights[index]
        if drawn < reached:
            return index
    return len(weights) - 1


def _completed(offer: Offer, rng: Random) -> CommandLike:
    """The offer with a number picked from its range, if it has one."""
    if offer["type"] == "bid":
        amounts = offer["amount"]
        return {"type": "bid", "amount": min(amounts["min"] + BID_STEP * _below(RAISES, rng), amounts["max"])}
    if offer["type"] == "buy_train" and "seller" in offer:
        prices = offer["price"]
        return at_price(offer, rng.randrange(prices["min"], prices["max"] + 1, prices["step"]))
    return offer


def _weight(state: State, offer: Offer) -> float:
    """Against 1 for passing."""
    match offer["type"]:
        case "buy_share":
            return 2 if state.corporations[offer["corporation"]].floated else 12
        case "buy_train" if "seller" in offer:
            return 0.02 if state.actor.trains else 0.2
        case "buy_train":
            return 6
        case "bid":
            return 1 if offer["amount"]["min"] <= HIGHEST_BID else 0
        case "sell_private":
            return 0.02
        case "par" | "exchange_private" | "buy_private":
            return 0.4
        case "pass":
            return 1
    raise unexpected(offer)
