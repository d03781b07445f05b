"""A seat's name, bot, token and standing orders."""

from flask import Response

from wight_api import access
from wight_api.answers import answer, seat_body
from wight_api.context import service
from wight_api.openapi import TOKEN, Routes
from wight_engine.types import Json
from wight_schemas import seats as schemas
from wight_service.actions import bots
from wight_service.errors import Refusal
from wight_service.model.positions import HostedGame
from wight_service.model.records import Orders, Record, Seat, new_token

routes = Routes("seats", "A seat's name, bot, token and standing orders. Seats count from 0.")

SEAT = "/games/<id:game_id>/seats/<seat:seat>"
GUARDED: Json = {"refusals": (403, 429), "security": TOKEN}


@routes.operation("PATCH", SEAT, body=schemas.SeatChangeSchema, answers={200: schemas.SeatSchema}, **GUARDED)
def change_seat(game_id: str, seat: int, body: Json) -> Response:
    """Rename a seat, or hand it to a bot and back"""

    def change(hosted: HostedGame) -> Record:
        _require_seat(hosted.record, seat)
        if "bot" in body:
            access.require_host(hosted.record)
            bots.require_installed([body["bot"]] if body["bot"] else [])
        return hosted.record.with_seat(seat, **body)

    access.spend("commands")
    return answer(seat_body(service().games.change(game_id, change).record.seat(seat)))


@routes.operation("POST", f"{SEAT}/tokens", answers={201: schemas.TokenSchema}, **GUARDED)
def replace_token(game_id: str, seat: int) -> Response:
    """Replace a seat's token

    For that seat or the host. The old token stops working at once.
    """
    token = new_token()

    def change(hosted: HostedGame) -> Record:
        _require_seat(hosted.record, seat)
        return hosted.record.with_only_token(seat, token)

    access.spend("commands")
    service().games.change(game_id, change)
    return answer({"token": token}, 201)


@routes.operation("GET", f"{SEAT}/orders", answers={200: schemas.OrdersSchema}, refusals=(403,), security=TOKEN)
def read_orders(game_id: str, seat: int) -> Response:
    """Read your standing orders"""
    return answer(_require_seat(service().hosted_games.record(game_id), seat, host_may=False).orders)


@routes.operation("PUT", f"{SEAT}/orders", body=schemas.OrdersSchema, answers={200: schemas.OrdersSchema}, **GUARDED)
def set_orders(game_id: str, seat: int, body: Json) -> Response:
    """Replace your standing orders

    `pass_stock_round` and `buy_until_floated` lapse when the stock round ends, or when another player sells shares,
    starts a corporation, or buys into one that this seat presides over.
    """
    orders = Orders(**body)

    def change(hosted: HostedGame) -> Record:
        _require_seat(hosted.record, seat, host_may=False)
        return hosted.record.with_seat(seat, orders=orders)

    access.spend("commands")
    service().games.change(game_id, change)
    return answer(orders)


def _require_seat(record: Record, number: int, host_may: bool = True) -> Seat:
    caller, seat = record.identify(access.token()), record.seat(number)
    if not (caller.acts_for(seat.player) if host_may else caller.player == seat.player):
        whose = f"{seat.player}'s token or the host's" if host_may else f"{seat.player}'s own token"
        raise Refusal("not_your_seat", f"This needs {whose}.")
    return seat
