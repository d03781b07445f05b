"""Uniformly random play never gets a corporation going, so it leans towards moves that do."""

from random import Random
from typing import Final

from wight.bots.bot import at_price, passing, unexpected
from wight.types import CommandLike, Offer
from wight_engine import Game
from wight_engine.box.money import BID_STEP
from wight_engine.queries import state_of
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
    step = state.step
    if step == "run":
        return {"type": "run_routes", "routes": game.best_run(budget=0)["routes"]}
    is_weary = state.turn >= WEARY_TURN
    if step == "dividend":
        return {"type": "dividend", "kind": "payout" if rng.random() < PAYS_OUT and not is_weary else "withhold"}
    if step == "track" and state.corporations[state.acting].revenue and rng.random() >= BUILDS:
        return passing()
    offers = game.legal()
    if is_weary and passing() in offers:
        return passing()
    if step not in ("bid", "trade", "trains"):
        return rng.choice(offers)
    return _completed(_weighted_choice(state, offers, rng), rng)


def _weighted_choice(state: State, offers: list[Offer], rng: Random) -> Offer:
    """As `rng.choices` draws. Sales of one corporation's shares are weighed once, and so are all used trains."""
    total = weight = 0.0
    totals: list[float] = []
    last: str | None = None
    for offer in offers:
        subject = offer["corporation"] if offer["type"] == "sell_shares" else "trains" if "seller" in offer else None
        if subject is None or subject != last:
            weight, last = _weight(state, offer), subject
        total += weight
        totals.append(total)
    drawn: float = rng.random() * total
    return offers[next((index for index, reached in enumerate(totals) if drawn < reached), len(offers) - 1)]


def _completed(offer: Offer, rng: Random) -> CommandLike:
    """The offer with a number picked from its range, if it has one."""
    if offer["type"] == "bid":
        amounts = offer["amount"]
        return {"type": "bid", "amount": min(amounts["min"] + BID_STEP * rng.randrange(RAISES), amounts["max"])}
    if offer["type"] == "buy_train" and "seller" in offer:
        prices = offer["price"]
        return at_price(offer, rng.randrange(prices["min"], prices["max"] + 1, prices["step"]))
    return offer


def _weight(state: State, offer: Offer) -> float:
    """Against 1 for passing."""
    match offer["type"]:
        case "sell_shares":
            return 0.01 if state.corporations[offer["corporation"]].president == state.seat else 0.04
        case "buy_share":
            return 2 if state.corporations[offer["corporation"]].floated else 12
        case "buy_train" if "seller" in offer:
            return 0.02 if state.corporations[state.acting].trains else 0.2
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
