"""A label and a cost for each offer, so that a frontend can make a button of it."""

from wight_engine.box.companies import PRESIDENT_SHARES, PRIVATE_SALE_DISCOUNT, PRIVATES, SHARES
from wight_engine.box.trains import TRAINS
from wight_engine.rules.auction import amount_due
from wight_engine.rules.operating.tokens import next_token_cost
from wight_engine.rules.operating.track import cost_of
from wight_engine.rules.stock.selling import shares
from wight_engine.rules.worth import sale_price
from wight_engine.state import State
from wight_engine.types import Json

_PASSES = {"home_tile": "Lay no home tile", "token": "Place no token", "trains": "End the turn"}


def hint(state: State, offer: Json) -> Json:
    """`cost` is what the one who acts pays: the least, for a range of prices; negative, for income."""
    if offer["type"] == "pass":
        text, cost = _pass(state), 0
    else:
        text, cost = _corporate(state, offer) if state.acting else _personal(state, offer)
    return {"text": text, "cost": cost}


def _pass(state: State) -> str:
    if state.step == "track":
        return "Lay no more track" if state.tiles_laid else "Lay no track"
    if state.step == "trade" and (state.bought or state.sold_in_turn):
        return "End the turn"
    return _PASSES.get(state.step, "Pass")


def _personal(state: State, offer: Json) -> tuple[str, int]:
    if offer["type"] == "bid":
        return f"Bid {_span(offer['amount'])}", offer["amount"]["min"]
    if "private" in offer:
        private = PRIVATES[offer["private"]]
        if offer["type"] == "exchange_private":
            return f"Exchange the {private.name} for a share of {private.exchanges_for}", 0
        if offer["type"] == "sell_private":
            price = private.value - PRIVATE_SALE_DISCOUNT
            return f"Sell the {private.name} for £{price}", -price
        cost = amount_due(state, private.value)
        return f"Buy the {private.name} for £{cost}", cost
    corporation = state.corporations[offer["corporation"]]
    if offer["type"] == "par":
        cost = amount_due(state, PRESIDENT_SHARES * offer["price"])
        return f"Start {corporation.id} at £{offer['price']}, for £{cost}", cost
    if offer["type"] == "sell_shares":
        income = offer["count"] * sale_price(state, corporation)
        return f"Sell {shares(offer['count'])} of {corporation.id} for £{income:,}", -income
    place, price = ("IPO", corporation.par) if offer["source"] == "ipo" else ("market", corporation.price)
    return f"Buy a share of {corporation.id} from the {place} for £{price}", price


def _corporate(state: State, offer: Json) -> tuple[str, int]:
    corporation = state.corporations[state.acting]
    if request := state.request:
        if offer["type"] == "accept":
            return f"Sell {request.seller}'s {request.train} to {corporation.id} for £{request.price:,}", -request.price
        return f"Keep {request.seller}'s {request.train}", 0
    match offer["type"]:
        case "lay_tile":
            hex = state.board.island.hexes[offer["hex"]]
            return _priced(
                f"Lay tile {offer['tile']} on {hex.title} with rotation {offer['rotation']}", cost_of(state, hex)
            )
        case "place_token":
            place = f"{state.board.place_name(offer['stop'])} ({offer['stop']})"
            return _priced(f"Place a token in {place}", next_token_cost(state, corporation) or 0)
        case "dividend" if offer["kind"] == "payout":
            return f"Pay out £{corporation.revenue:,}, which is £{corporation.revenue // SHARES} a share", 0
        case "dividend":
            return f"Withhold £{corporation.revenue:,}", -corporation.revenue
        case "buy_train" if "seller" in offer:
            prices = offer["price"]
            return f"Buy {TRAINS[offer['train']].one} from {offer['seller']} for {_span(prices)}", prices["min"]
        case "buy_train":
            return _priced(f"Buy {TRAINS[offer['train']].one} from the depot", TRAINS[offer["train"]].price)
        case "discard_train":
            return f"Discard {TRAINS[offer['train']].one}", 0
    return "Run the trains", 0


def _priced(text: str, cost: int) -> tuple[str, int]:
    return f"{text} for £{cost}" if cost else text, cost


def _span(span: Json) -> str:
    return f"£{span['min']:,}" if span["min"] == span["max"] else f"£{span['min']:,} to £{span['max']:,}"
