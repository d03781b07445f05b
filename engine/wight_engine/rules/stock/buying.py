"""Buying a share, from the IPO or from the market."""

from typing import Final

from wight_engine.box.companies import PRESIDENT_SHARES, PRIVATE_OF
from wight_engine.errors import Objection
from wight_engine.rules.payments import BANK, pay
from wight_engine.rules.stock.floating import float_if_due
from wight_engine.rules.stock.presidency import settle_presidency
from wight_engine.rules.stock.purchase import check_purchase, why_not_pay_for
from wight_engine.state import Corporation, Player, State
from wight_engine.types import BuyShareCommand, Offer
from wight_engine.wording import template

A_SHARE: Final = template("a share of {item}")
NOT_STARTED: Final = Objection("not_started", "{item} has not been started.")
IPO_EMPTY: Final = Objection("not_for_sale", "The IPO has no share of {item} left.")
MARKET_EMPTY: Final = Objection("not_for_sale", "The market has no share of {item}.")
RESERVED: Final = Objection("share_reserved", "The last IPO share of {item} is reserved until its private is gone.")
NEEDS_A_SHARE: Final = Objection(
    "presidents_certificate", "Only the president's certificate of {item} is left, and its buyer must hold a share."
)
NEEDS_DOUBLE: Final = Objection(
    "not_enough_cash", "{buyer} has £{cash:,}, and needs twice £{cost} in hand to take the president's certificate."
)


def why_not_from_ipo(state: State, player: Player, corporation: Corporation) -> Objection | None:
    if not corporation.par:
        return NOT_STARTED
    if not corporation.ipo:
        return IPO_EMPTY
    if corporation.ipo == 1 and _is_open(state, PRIVATE_OF.get(corporation.id)):
        return RESERVED
    return why_not_pay_for(state, player, corporation.id, corporation.par)


def why_not_from_market(state: State, player: Player, corporation: Corporation) -> Objection | None:
    if not corporation.market:
        return MARKET_EMPTY
    if objection := why_not_pay_for(state, player, corporation.id, corporation.price):
        return objection
    if corporation.president is None and corporation.market == PRESIDENT_SHARES:
        if player.cash < PRESIDENT_SHARES * corporation.price and not state.rules.corrected:
            return NEEDS_DOUBLE
        if not corporation.held[player.seat]:
            return NEEDS_A_SHARE
    return None


def _is_open(state: State, private: str | None) -> bool:
    return private in state.bank_privates or any(private in player.privates for player in state.players)


def share_offers(state: State, player: Player) -> list[Offer]:
    offers: list[Offer] = []
    for name in state.market_order:
        corporation = state.corporations[name]
        if not why_not_from_ipo(state, player, corporation):
            offers.append({"type": "buy_share", "corporation": name, "source": "ipo"})
        if not why_not_from_market(state, player, corporation):
            offers.append({"type": "buy_share", "corporation": name, "source": "market"})
    return offers


def buy_share(state: State, command: BuyShareCommand) -> None:
    player, corporation = state.players[state.seat], state.corporations[command["corporation"]]
    if command["source"] == "ipo":
        price, objection = corporation.par, why_not_from_ipo(state, player, corporation)
    else:
        price, objection = corporation.price, why_not_from_market(state, player, corporation)
    check_purchase(state, objection, corporation.id, A_SHARE, price)

    if command["source"] == "ipo":
        corporation.ipo -= 1
    else:
        corporation.market -= 1
    state.bought = "share"
    pay(state, player, BANK, price, "share")
    if log := state.log:
        log.record(
            {
                "type": "share_bought",
                "player": player.name,
                "corporation": corporation.id,
                "source": command["source"],
                "price": price,
                "payments": log.take_payments(),
            }
        )
    receive_share(state, player, corporation)


def receive_share(state: State, player: Player, corporation: Corporation) -> None:
    corporation.held[player.seat] += 1
    settle_presidency(state, corporation)
    float_if_due(state, corporation)
