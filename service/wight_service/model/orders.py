"""Standing orders: the command that they call for, and when they lapse."""

from dataclasses import replace

from wight_engine import Game
from wight_engine.types import CommandLike, Event, Offer, PassCommand
from wight_service.model.records import Record
from wight_service.model.seats import Orders, Seat

PASS: PassCommand = {"type": "pass"}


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


def lapsed(record: Record, before: Game, events: list[Event]) -> Record:
    """The record after a command with these events: the same object if no order lapses."""
    for number, seat in enumerate(record.seats):
        if not seat.orders.for_stock_round or before.round["kind"] != "stock":
            continue
        if any(_ends_stock_orders(event, seat, before) for event in events):
            record = record.with_seat(number, orders=_lasting(seat.orders))
        elif any(_floats(event, seat.orders.buy_until_floated) for event in events):
            record = record.with_seat(number, orders=replace(seat.orders, buy_until_floated=None))
    return record


def _ends_stock_orders(event: Event, seat: Seat, before: Game) -> bool:
    match event["type"]:
        case "round_started" | "game_ended":
            return True
        case "shares_sold" | "corporation_started":
            return bool(event["player"] != seat.player)
        case "share_bought" | "private_exchanged" if event["player"] != seat.player:
            # The president before the purchase, since it may take the presidency away.
            return before.president(event["corporation"]) == seat.player
    return False


def _floats(event: Event, corporation: str | None) -> bool:
    return bool(event["type"] == "corporation_floated" and event["corporation"] == corporation)


def after_rewind(record: Record, player: str | None) -> Record:
    """The record after a rewind: the same object if no order ends.

    The `player` loses every order, since one of them could make the undone move again. The others lose those for the
    stock round, which were given for a position that is gone.
    """
    for number, seat in enumerate(record.seats):
        kept = Orders() if seat.player == player else _lasting(seat.orders)
        if kept != seat.orders:
            record = record.with_seat(number, orders=kept)
    return record


def _lasting(orders: Orders) -> Orders:
    return replace(orders, pass_stock_round=False, buy_until_floated=None)
