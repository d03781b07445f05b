"""Selling shares to the market."""

from typing import Final

from wight_engine.box.companies import CHARTERS, PRESIDENT_SHARES, SHARES
from wight_engine.box.money import FIRST_SHARE_FREE
from wight_engine.box.trains import FREE_MARKET_PHASE
from wight_engine.errors import Objection
from wight_engine.rules.ending import check_bank
from wight_engine.rules.market import move_price
from wight_engine.rules.payments import BANK, pay
from wight_engine.rules.rounds import trade_from_the_top
from wight_engine.rules.stock.presidency import settle_presidency
from wight_engine.rules.worth import sale_price
from wight_engine.state import Corporation, Player, State
from wight_engine.types import SellSharesCommand

TOO_LATE: Final = Objection("already_bought", "{seller} has made this turn's purchase, and sales come before it.")
ALREADY_SOLD: Final = Objection("already_sold", "{seller} has sold {item} in this turn already.")
NOT_HELD: Final = Objection("not_owned", "{seller} holds {held} of {item}'s shares, and cannot sell {count}.")
HALF_A_CERTIFICATE: Final = Objection(
    "presidents_certificate",
    "{seller} cannot sell half the president's certificate of {item}: nobody has a share to give in change.",
)


class Sale:
    """There is one of each, so that bots can weigh them all and make a command of one."""

    def __init__(self, corporation: str, count: int) -> None:
        self.corporation = corporation
        self.count = count
        # To be copied, which is several times as quick as making one.
        self.command: SellSharesCommand = {"type": "sell_shares", "corporation": corporation, "count": count}


_SALES: Final = {name: [Sale(name, count) for count in range(SHARES + 1)] for name in CHARTERS}


def why_not_sell(state: State, player: Player, corporation: Corporation, count: int) -> Objection | None:
    held = corporation.held[player.seat]
    if state.bought:
        return TOO_LATE
    if not 1 <= count <= held:
        return NOT_HELD
    if state.sold_in_turn and corporation.id in state.sold_in_turn:
        return ALREADY_SOLD
    if held == PRESIDENT_SHARES and count == 1 and corporation.is_led_by(player.seat):
        has_successor = corporation.held.count(PRESIDENT_SHARES) > 1
        return None if has_successor or corporation.market else HALF_A_CERTIFICATE
    return None


def may_sell_shares(state: State, player: Player) -> bool:
    for corporation in state.all_corporations:
        held = corporation.held[player.seat]
        if held and not why_not_sell(state, player, corporation, held):
            return True
    return False


def sales(state: State, player: Player) -> list[Sale]:
    """Those that are allowed, by corporation and then the smallest first."""
    allowed: list[Sale] = []
    for corporation in state.all_corporations:
        held = corporation.held[player.seat]
        if held and why_not_sell(state, player, corporation, held) is None:
            # Whoever may sell all may sell any part, unless it is one share of two.
            least = 1 if why_not_sell(state, player, corporation, 1) is None else 2
            by_count = _SALES[corporation.id]
            for count in range(least, held + 1):
                allowed.append(by_count[count])
    return allowed


def sell_shares(state: State, command: SellSharesCommand) -> None:
    player, corporation, count = state.players[state.seat], state.corporations[command["corporation"]], command["count"]
    if objection := why_not_sell(state, player, corporation, count):
        raise objection.refusal(
            seller=player.name, item=corporation.id, count=count, held=corporation.held[player.seat]
        )
    price = sale_price(state, corporation)
    corporation.held[player.seat] -= count
    corporation.market += count
    note_sale(state, corporation.id)
    pay(state, BANK, player, count * price, "share_sale")
    if log := state.log:
        log.record(
            {
                "type": "shares_sold",
                "player": player.name,
                "corporation": corporation.id,
                "count": count,
                "price": price,
                "payments": log.take_payments(),
            }
        )
    settle_presidency(state, corporation)
    if corporation.operated and state.phase.number < FREE_MARKET_PHASE:
        move_price(state, corporation, -(count - (corporation.price in FIRST_SHARE_FREE)))
    check_bank(state)
    if not corporation.price:
        state.bankruptcies += (corporation.id,)
        trade_from_the_top(state)


def note_sale(state: State, item: str) -> None:
    state.sold_in_turn += (item,)
    if (state.seat, item) not in state.sold_in_round:
        state.sold_in_round += ((state.seat, item),)
