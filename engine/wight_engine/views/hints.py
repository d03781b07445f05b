"""A label, a cost and the consequences of each offer, so that a frontend can make a button of it."""

from typing import assert_never

from wight_engine.board.layout import turned
from wight_engine.box.companies import PRESIDENT_SHARES, PRIVATES, SHARES
from wight_engine.box.tiles import TILES
from wight_engine.box.trains import TRAINS
from wight_engine.rules.auction import amount_due
from wight_engine.rules.operating.depot import price_of
from wight_engine.rules.operating.tokens import next_token_cost
from wight_engine.rules.operating.track import cost_of
from wight_engine.rules.stock.privates import bank_pays_for
from wight_engine.rules.stock.selling import shares
from wight_engine.rules.worth import sale_price
from wight_engine.state import State
from wight_engine.types import BuyShareCommand, BuyTrainOffer, DividendKind, Event, Hint, LayTileCommand, Offer, Range
from wight_engine.views.directions import city_in_words, track_in_words
from wight_engine.views.effects import effects_of

_PASSES = {"home_tile": "Lay no home tile", "token": "Place no token", "trains": "End the turn"}


def hint(state: State, offer: Offer) -> Hint:
    (label, cost), (effects, is_serious) = _label_and_cost(state, offer), effects_of(state, offer)
    return {"text": full_text(label, effects), "label": label, "cost": cost, "effects": effects, "serious": is_serious}


def full_text(label: str, effects: list[Event]) -> str:
    return " ".join([f"{label}.", *(effect["text"] for effect in effects)]) if effects else label


def _label_and_cost(state: State, offer: Offer) -> tuple[str, int]:
    match offer["type"]:
        case "pass":
            return _pass(state), 0
        case "lay_tile":
            return _lay_tile(state, offer)
        case "bid":
            return f"Bid {_span(offer['amount'])}", offer["amount"]["min"]
        case "buy_private":
            private = PRIVATES[offer["private"]]
            cost = amount_due(state, state.rules.figures.private_value[private.id])
            return f"Buy the {private.name} for £{cost}", cost
        case "sell_private":
            private = PRIVATES[offer["private"]]
            income = bank_pays_for(state, private.id)
            return f"Sell the {private.name} for £{income}", -income
        case "exchange_private":
            private = PRIVATES[offer["private"]]
            return f"Exchange the {private.name} for a share of {private.exchanges_for}", 0
        case "par":
            cost = amount_due(state, PRESIDENT_SHARES * offer["price"])
            return f"Start {offer['corporation']} at £{offer['price']}, for £{cost}", cost
        case "buy_share":
            return _buy_share(state, offer)
        case "sell_shares":
            income = offer["count"] * sale_price(state, state.corporations[offer["corporation"]])
            return f"Sell {shares(offer['count'])} of {offer['corporation']} for £{income:,}", -income
        case "place_token":
            text = f"Place a token in {city_in_words(state.board, offer['stop'])}"
            return _priced(text, next_token_cost(state, state.corporations[state.acting]) or 0)
        case "run_routes":
            return "Run the trains", 0
        case "dividend":
            return _dividend(offer["kind"], state.corporations[state.acting].revenue)
        case "buy_train":
            return _buy_train(state, offer)
        case "discard_train":
            return f"Discard {TRAINS[offer['train']].one}", 0
        case "accept" | "decline":
            return _answer(state, accepting=offer["type"] == "accept")
        case _:
            assert_never(offer)


def _pass(state: State) -> str:
    if state.step == "track":
        return "Lay no more track" if state.tiles_laid else "Lay no track"
    if state.step == "trade" and (state.bought or state.sold_in_turn):
        return "End the turn"
    return _PASSES.get(state.step, "Pass")


def _lay_tile(state: State, offer: LayTileCommand) -> tuple[str, int]:
    # The rotation stays, because a symmetrical tile is offered in each rotation that fits.
    hex, tile, rotation = state.board.island.hexes[offer["hex"]], offer["tile"], offer["rotation"]
    text, cost = _priced(f"Lay tile {tile} on {hex.title} with rotation {rotation}", cost_of(state, hex))
    return f"{text}: {track_in_words(hex, turned(TILES[tile], rotation))}", cost


def _buy_share(state: State, offer: BuyShareCommand) -> tuple[str, int]:
    corporation = state.corporations[offer["corporation"]]
    place, price = ("IPO", corporation.par) if offer["source"] == "ipo" else ("market", corporation.price)
    return f"Buy a share of {corporation.id} from the {place} for £{price}", price


def _dividend(kind: DividendKind, revenue: int) -> tuple[str, int]:
    match kind:
        case "payout":
            return f"Pay out £{revenue:,}, which is £{revenue // SHARES} a share", 0
        case "withhold":
            return f"Withhold £{revenue:,}", -revenue
        case _:
            assert_never(kind)


def _buy_train(state: State, offer: BuyTrainOffer) -> tuple[str, int]:
    train = TRAINS[offer["train"]]
    if "seller" in offer:
        return f"Buy {train.one} from {offer['seller']} for {_span(offer['price'])}", offer["price"]["min"]
    return _priced(f"Buy {train.one} from the depot", price_of(state, train))


def _answer(state: State, accepting: bool) -> tuple[str, int]:
    request = state.request
    assert request
    if accepting:
        return f"Sell {request.seller}'s {request.train} to {state.acting} for £{request.price:,}", -request.price
    return f"Keep {request.seller}'s {request.train}", 0


def _priced(text: str, cost: int) -> tuple[str, int]:
    return f"{text} for £{cost}" if cost else text, cost


def _span(span: Range) -> str:
    return f"£{span['min']:,}" if span["min"] == span["max"] else f"£{span['min']:,} to £{span['max']:,}"
