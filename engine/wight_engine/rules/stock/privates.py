"""Buying, selling and exchanging private companies."""

from typing import Final

from wight_engine.box.companies import FERRY, PRIVATE_SALE_DISCOUNT, PRIVATES
from wight_engine.errors import Objection
from wight_engine.rules.ending import check_bank
from wight_engine.rules.payments import BANK, pay
from wight_engine.rules.stock.buying import receive_share
from wight_engine.rules.stock.ferry import close_the_other_privates
from wight_engine.rules.stock.purchase import check_purchase, why_not_pay_for
from wight_engine.rules.stock.selling import TOO_LATE, note_sale
from wight_engine.state import Player, State
from wight_engine.types import BuyPrivateCommand, ExchangePrivateCommand, Offer, SellPrivateCommand

NOT_IN_THE_BANK: Final = Objection("not_for_sale", "The bank does not hold {item}.")
NOT_OWNED: Final = Objection("not_owned", "{seller} does not own {item}.")
TOO_EARLY: Final = Objection("too_early", "Privates cannot be sold in the first stock round.")
NO_EXCHANGE: Final = Objection("no_exchange", "{item} cannot be exchanged for a share.")
NOT_STARTED: Final = Objection(
    "not_started", "{item} is exchanged for a share of {corporation}, which has not been started."
)
IPO_EMPTY: Final = Objection("no_exchange", "The IPO has no share of {corporation} left to give for {item}.")


def why_not_buy(state: State, player: Player, private: str) -> Objection | None:
    if private not in state.bank_privates:
        return NOT_IN_THE_BANK
    return why_not_pay_for(state, player, private, state.rules.figures.private_value[private])


def why_not_sell(state: State, player: Player, private: str) -> Objection | None:
    if private not in player.privates:
        return NOT_OWNED
    if state.bought:
        return TOO_LATE
    return TOO_EARLY if state.turn == 1 else None


def why_not_exchange(state: State, player: Player, private: str) -> Objection | None:
    if private not in player.privates:
        return NOT_OWNED
    target = PRIVATES[private].exchanges_for
    if target is None:
        return NO_EXCHANGE
    corporation = state.corporations[target]
    if not corporation.par:
        return NOT_STARTED
    return None if corporation.ipo else IPO_EMPTY


def bank_pays_for(state: State, private: str) -> int:
    return max(0, state.rules.figures.private_value[private] - PRIVATE_SALE_DISCOUNT)


def purchase_offers(state: State, player: Player) -> list[Offer]:
    return [{"type": "buy_private", "private": p} for p in state.bank_privates if not why_not_buy(state, player, p)]


def sale_offers(state: State, player: Player) -> list[Offer]:
    return [{"type": "sell_private", "private": p} for p in player.privates if not why_not_sell(state, player, p)]


def exchange_offers(state: State, player: Player) -> list[Offer]:
    exchangeable = [private for private in player.privates if not why_not_exchange(state, player, private)]
    return [{"type": "exchange_private", "private": private} for private in exchangeable]


def buy_private(state: State, command: BuyPrivateCommand) -> None:
    player, private = state.players[state.seat], PRIVATES[command["private"]]
    price = state.rules.figures.private_value[private.id]
    check_purchase(state, why_not_buy(state, player, private.id), private.id, None, price)
    state.bank_privates = _without(state.bank_privates, private.id)
    take_private(state, player, private.id, price)
    state.bought = private.id
    if private.id == FERRY:
        close_the_other_privates(state)


def take_private(state: State, player: Player, private: str, price: int) -> None:
    player.privates = _with(player.privates, private)
    pay(state, player, BANK, price, "private")
    if log := state.log:
        log.record(
            {
                "type": "private_bought",
                "player": player.name,
                "private": private,
                "price": price,
                "payments": log.take_payments(),
            }
        )


def sell_private(state: State, command: SellPrivateCommand) -> None:
    player, private = state.players[state.seat], PRIVATES[command["private"]]
    if objection := why_not_sell(state, player, private.id):
        raise objection.refusal(seller=player.name, item=private.id)
    price = bank_pays_for(state, private.id)
    player.privates = _without(player.privates, private.id)
    state.bank_privates = _with(state.bank_privates, private.id)
    note_sale(state, private.id)
    pay(state, BANK, player, price, "private_sale")
    if log := state.log:
        log.record(
            {
                "type": "private_sold",
                "player": player.name,
                "private": private.id,
                "price": price,
                "payments": log.take_payments(),
            }
        )
    check_bank(state)


def exchange_private(state: State, command: ExchangePrivateCommand) -> None:
    """Neither a purchase nor a sale: the turn goes on."""
    player, private = state.players[state.seat], PRIVATES[command["private"]]
    if objection := why_not_exchange(state, player, private.id):
        raise objection.refusal(seller=player.name, item=private.id, corporation=private.exchanges_for)
    assert private.exchanges_for
    corporation = state.corporations[private.exchanges_for]
    player.privates = _without(player.privates, private.id)
    corporation.ipo -= 1
    if log := state.log:
        log.record(
            {"type": "private_exchanged", "player": player.name, "private": private.id, "corporation": corporation.id}
        )
    receive_share(state, player, corporation)


def _with(privates: tuple[str, ...], private: str) -> tuple[str, ...]:
    return tuple(sorted((*privates, private)))


def _without(privates: tuple[str, ...], private: str) -> tuple[str, ...]:
    return tuple(other for other in privates if other != private)
