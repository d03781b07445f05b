"""A label, a cost and the consequences of each offer, so that a frontend can make a button of it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import assert_never

from wight_engine.board.island import Hex
from wight_engine.board.layout import turned
from wight_engine.box.companies import PRESIDENT_SHARES, PRIVATES, SHARES
from wight_engine.box.tiles import TILES
from wight_engine.box.trains import TRAINS
from wight_engine.rules.auction import amount_due
from wight_engine.rules.operating.depot import price_of
from wight_engine.rules.operating.tokens import next_token_cost
from wight_engine.rules.operating.track import cost_of
from wight_engine.rules.stock.privates import bank_pays_for
from wight_engine.rules.worth import sale_price
from wight_engine.state import State
from wight_engine.types import BuyTrainOffer, Hint, HintCode, Json, Offer
from wight_engine.views.directions import city_facts, track_facts
from wight_engine.views.effects import effects_of, retold
from wight_engine.views.labels import label
from wight_engine.wording import joined, say

_PASSES: dict[str, HintCode] = {"home_tile": "lay_no_home_tile", "token": "place_no_token", "trains": "end_turn"}


def hint(state: State, offer: Offer) -> Hint:
    (code, params, cost), (effects, is_serious) = _facts(state, offer), effects_of(state, offer)
    if offer["type"] == "lay_tile":
        words = _english_of_lay(state.board.island.hexes[offer["hex"]], offer["tile"], offer["rotation"], cost)
    else:
        words = label(code, params).english
    return {
        "text": str(full_text(words, [effect["text"] for effect in effects])),
        "label": words,
        "code": code,
        "params": params,
        "cost": cost,
        "effects": effects,
        "serious": is_serious,
    }


def label_of(state: State, offer: Offer) -> str:
    """A hint's label alone, as a `Message` that has its `code`."""
    code, params, _ = _facts(state, offer)
    return label(code, params).format(code=code)


def retold_hint(hint: Hint, names: Mapping[str, str] | None = None) -> Hint:
    """A copy whose sentences are `Message`s, and call the players by these `names`."""
    words, effects = label(hint["code"], hint["params"]), [retold(effect, names) for effect in hint["effects"]]
    return {**hint, "text": full_text(words, [each["text"] for each in effects]), "label": words, "effects": effects}


def full_text(label: str, effects: Sequence[str]) -> str:
    # Translators: the label of a move, as a sentence.
    return joined([say("{label}.", label=label), *effects]) if effects else label


def _facts(state: State, offer: Offer) -> tuple[HintCode, Json, int]:
    """The code, the params and the cost."""
    match offer["type"]:
        case "pass":
            return _pass(state), {}, 0
        case "lay_tile":
            hex = state.board.island.hexes[offer["hex"]]
            cost = cost_of(state, hex)
            return "lay_tile", _params_of_lay(hex, offer["tile"], offer["rotation"], cost), cost
        case "bid":
            return "bid", {"min": offer["amount"]["min"], "max": offer["amount"]["max"]}, offer["amount"]["min"]
        case "buy_private":
            cost = amount_due(state, state.rules.figures.private_value[offer["private"]])
            return "buy_private", {"private": offer["private"], "cost": cost}, cost
        case "sell_private":
            income = bank_pays_for(state, offer["private"])
            return "sell_private", {"private": offer["private"], "income": income}, -income
        case "exchange_private":
            private = PRIVATES[offer["private"]]
            return "exchange_private", {"private": private.id, "corporation": private.exchanges_for}, 0
        case "par":
            cost = amount_due(state, PRESIDENT_SHARES * offer["price"])
            return "par", {"corporation": offer["corporation"], "price": offer["price"], "cost": cost}, cost
        case "buy_share":
            corporation, is_new = state.corporations[offer["corporation"]], offer["source"] == "ipo"
            cost = corporation.par if is_new else corporation.price
            return "buy_from_ipo" if is_new else "buy_from_market", {"corporation": corporation.id, "cost": cost}, cost
        case "sell_shares":
            name, count = offer["corporation"], offer["count"]
            income = count * sale_price(state, state.corporations[name])
            return "sell_shares", {"corporation": name, "count": count, "income": income}, -income
        case "place_token":
            cost = next_token_cost(state, state.actor) or 0
            return "place_token", city_facts(state.board, offer["stop"]) | {"cost": cost}, cost
        case "run_routes":
            return "run_routes", {}, 0
        case "dividend":
            revenue = state.actor.revenue
            if offer["kind"] == "payout":
                return "pay_out", {"revenue": revenue, "per_share": revenue // SHARES}, 0
            return "withhold", {"revenue": revenue}, -revenue
        case "buy_train":
            return _buy_train(state, offer)
        case "discard_train":
            return "discard_train", {"train": offer["train"]}, 0
        case "accept" | "decline":
            assert state.request
            seller, train, price = state.request.seller, state.request.train, state.request.price
            params = {"seller": seller, "train": train, "buyer": state.acting, "price": price}
            return offer["type"], params, -price if offer["type"] == "accept" else 0
        case _:
            assert_never(offer)


def _params_of_lay(hex: Hex, tile: str, rotation: int, cost: int) -> Json:
    track = track_facts(hex, turned(TILES[tile], rotation))
    return {"tile": tile, "place": hex.title, "rotation": rotation, "cost": cost, "track": track}


@lru_cache(maxsize=4096)  # these are the longest labels, and most come again turn after turn
def _english_of_lay(hex: Hex, tile: str, rotation: int, cost: int) -> str:
    return label("lay_tile", _params_of_lay(hex, tile, rotation, cost)).english


def _pass(state: State) -> HintCode:
    if state.step == "track":
        return "lay_no_more_track" if state.tiles_laid else "lay_no_track"
    if state.step == "trade" and (state.bought or state.sold_in_turn):
        return "end_turn"
    return _PASSES.get(state.step, "pass")


def _buy_train(state: State, offer: BuyTrainOffer) -> tuple[HintCode, Json, int]:
    if "seller" in offer:
        least, most = offer["price"]["min"], offer["price"]["max"]
        params = {"train": offer["train"], "seller": offer["seller"], "min": least, "max": most}
        return "buy_from_corporation", params, least
    cost = price_of(state, TRAINS[offer["train"]])
    return "buy_from_depot", {"train": offer["train"], "cost": cost}, cost
