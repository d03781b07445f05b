"""Starting a corporation: setting its par price and buying the president's certificate."""

from typing import Final

from wight_engine.box.companies import LAYERS, PRESIDENT_SHARES
from wight_engine.box.money import PAR_PRICES, REPAR_PRICES
from wight_engine.errors import CANNOT_PAY, IllegalCommand, Objection
from wight_engine.rules.market import place_marker
from wight_engine.rules.payments import BANK, pay
from wight_engine.rules.stock.purchase import check_purchase
from wight_engine.state import Corporation, Player, State
from wight_engine.types import Offer, ParCommand
from wight_engine.wording import joined, say, template

CERTIFICATE: Final = template("the president's certificate of {item}")
ALREADY_STARTED: Final = Objection("already_started", "{item} has been started already.")
LAYER_CLOSED: Final = Objection("layer_closed", "{item} is in a layer that is not open yet.")
BANKRUPT_TWICE: Final = Objection(
    "bankrupt_twice", "{item} has gone bankrupt twice, and must wait for the next stock round."
)

_PAR: Final = {
    n: tuple(p for p in PAR_PRICES if layer.lowest_par <= p <= layer.highest_par) for n, layer in LAYERS.items()
}
_REPAR: Final = {n: tuple(p for p in REPAR_PRICES if p <= layer.highest_par) for n, layer in LAYERS.items()}


def open_layer(state: State) -> int:
    highest = 0
    for corporation in state.all_corporations:
        if corporation.operated or not corporation.ipo:
            highest = max(highest, corporation.charter.layer)
    return min(highest + 1, len(LAYERS))


def par_prices(corporation: Corporation) -> tuple[int, ...]:
    return (_REPAR if corporation.bankrupt else _PAR)[corporation.charter.layer]


def check_par_price(corporation: Corporation, price: int) -> None:
    if price not in par_prices(corporation):
        prices = joined([say("£{amount}", amount=each) for each in par_prices(corporation)], ", ")
        raise IllegalCommand(
            "bad_price",
            say(
                "{corporation} cannot start at £{price}. Its par prices are {prices}.",
                corporation=corporation.id,
                price=price,
                prices=prices,
            ),
        )


def why_not_start(state: State, corporation: Corporation, layer: int) -> Objection | None:
    if corporation.par:
        return ALREADY_STARTED
    if corporation.charter.layer > layer:
        return LAYER_CLOSED
    return BANKRUPT_TWICE if state.bankruptcies.count(corporation.id) > 1 and not state.rules.site_rules else None


def par_offers(state: State, player: Player) -> list[Offer]:
    if len(state.market_order) == len(state.corporations):
        return []
    layer = open_layer(state)
    return [
        {"type": "par", "corporation": corporation.id, "price": price}
        for corporation in state.all_corporations
        if not why_not_start(state, corporation, layer)
        for price in par_prices(corporation)
        if PRESIDENT_SHARES * price <= player.cash
    ]


def par(state: State, command: ParCommand) -> None:
    player, corporation = state.players[state.seat], state.corporations[command["corporation"]]
    cost = PRESIDENT_SHARES * command["price"]
    check_purchase(state, why_not_start(state, corporation, open_layer(state)), corporation.id, CERTIFICATE, cost)
    check_par_price(corporation, command["price"])
    if cost > player.cash:
        thing = CERTIFICATE.format(item=corporation.id)
        raise CANNOT_PAY.refusal(buyer=player.name, cash=player.cash, thing=thing, cost=cost)
    start_corporation(state, player, corporation, command["price"], cost)
    state.bought = corporation.id


def start_corporation(state: State, player: Player, corporation: Corporation, price: int, cost: int) -> None:
    corporation.par = corporation.price = price
    corporation.president = player.seat
    corporation.held[player.seat] = PRESIDENT_SHARES
    corporation.ipo -= PRESIDENT_SHARES
    place_marker(state, corporation)
    pay(state, player, BANK, cost, "share")
    if log := state.log:
        log.record(
            {
                "type": "corporation_started",
                "player": player.name,
                "corporation": corporation.id,
                "price": price,
                "payments": log.take_payments(),
            }
        )
