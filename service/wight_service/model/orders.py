"""Standing orders: the command that they call for, and when they lapse."""

from dataclasses import replace

from wight.types import OrderDetails
from wight_engine import Game
from wight_engine.box.companies import SHARES
from wight_engine.types import CommandLike, Event, Offer, PassCommand
from wight_engine.wording import say
from wight_service.model.records import Record
from wight_service.model.seats import Lapse, Orders, Seat

PASS: PassCommand = {"type": "pass"}
# A sitting president wins ties.
SAFE_SHARES = SHARES // 2

_UNTIL_AN_UNDO = say("Lasts until you undo or redo, or the host rewinds to your turn.")
# Translators: it completes "Lapses when …".
_FOR_A_STOCK_ROUND = say(
    "the stock round ends, anyone undoes, or a rival sells shares, starts a corporation or buys into one "
    "of yours of which you hold less than half."
)
DETAILS: dict[str, OrderDetails] = {
    "pass_when_forced": {"title": say("Pass when that is all I can do"), "lapses": _UNTIL_AN_UNDO},
    "run": {"title": say("When my trains run"), "lapses": _UNTIL_AN_UNDO},
    "pass_stock_round": {
        "title": say("Sit out this stock round"),
        "lapses": say("Lapses when {causes}", causes=_FOR_A_STOCK_ROUND),
    },
    "buy_until_floated": {
        "title": say("Buy shares until it floats"),
        "lapses": say("Lapses when it floats, {causes}", causes=_FOR_A_STOCK_ROUND),
    },
}


def command_for(orders: Orders, game: Game) -> CommandLike | None:
    """What the orders of the player to act call for, if anything. At step `run` this searches."""
    if orders.run and game.step == "run":
        return {"type": "run_routes", "routes": game.best_run(orders.run)["routes"]}
    legal = game.legal()
    if game.step == "trade":
        if orders.buy_until_floated and (share := _cheapest_share(game, legal, orders.buy_until_floated)):
            return share
        if orders.pass_stock_round and PASS in legal:
            return PASS
    return PASS if orders.pass_when_forced and legal == [PASS] else None


def _cheapest_share(game: Game, legal: list[Offer], corporation: str) -> CommandLike | None:
    if game.has_floated(corporation):
        return None
    offers = [offer for offer in legal if offer["type"] == "buy_share" and offer["corporation"] == corporation]
    prices = {"ipo": game.par(corporation) or 0, "market": game.price(corporation) or 0}
    return min(offers, key=lambda offer: (prices[offer["source"]], offer["source"]), default=None)


def lapsed(record: Record, before: Game, events: list[Event], version: int) -> Record:
    """The record after the command of a version, with these events: the same object if no order lapses."""
    for number, seat in enumerate(record.seats):
        if not seat.orders.for_stock_round or before.round["kind"] != "stock":
            continue
        for index, event in enumerate(events):
            if _ends_stock_orders(event, seat, before):
                record = _keeping(record, number, _lasting(seat.orders), version, index)
            elif _floats(event, seat.orders.buy_until_floated):
                rest = replace(record.seat(number).orders, buy_until_floated=None)
                record = _keeping(record, number, rest, version, index)
    return record


def _keeping(record: Record, number: int, kept: Orders, version: int, event: int | None = None) -> Record:
    ended = [name for name in record.seat(number).orders.names if name not in kept.names]
    return record.with_seat(number, orders=kept, lapse=Lapse(ended, version, event)) if ended else record


def _ends_stock_orders(event: Event, seat: Seat, before: Game) -> bool:
    match event["type"]:
        case "round_started" | "game_ended":
            return True
        case "shares_sold" | "corporation_started":
            return bool(event["player"] != seat.player)
        case "share_bought" | "private_exchanged" if event["player"] != seat.player:
            # The president before the purchase, since it may take the presidency away.
            presides = before.president(event["corporation"]) == seat.player
            return presides and before.shares(seat.player, event["corporation"]) < SAFE_SHARES
    return False


def _floats(event: Event, corporation: str | None) -> bool:
    return bool(event["type"] == "corporation_floated" and event["corporation"] == corporation)


def after_rewind(record: Record, player: str | None, version: int) -> Record:
    """The record after a rewind: the same object if no order ends.

    The `player` loses every order, since one of them could make the undone move again. The others lose those for the
    stock round, which were given for a position that is gone.
    """
    for number, seat in enumerate(record.seats):
        record = _keeping(record, number, Orders() if seat.player == player else _lasting(seat.orders), version)
    return record


def _lasting(orders: Orders) -> Orders:
    return replace(orders, pass_stock_round=False, buy_until_floated=None)
