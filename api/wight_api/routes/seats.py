"""A seat's name, bot, holder, token and standing orders."""

from flask import Response

from wight import types as wire
from wight_api.access import credentials
from wight_api.answers import Wording, answer, game_body, seat_body
from wight_api.context import service
from wight_api.openapi import KEY, TOKEN, Routes
from wight_engine.types import Json
from wight_schemas import envelopes
from wight_schemas import seats as schemas
from wight_schemas.games import HintsQuerySchema
from wight_service.actions import leaving, seats
from wight_service.model.seats import Orders

routes = Routes(
    "seats", "A seat's name, bot, token, standing orders and resignation, and the host's token. Seats count from 0."
)

SEAT = "/games/<id:game_id>/seats/<seat:seat>"
HOST = "/games/<id:game_id>/host"
GUARDED: Json = {"security": TOKEN + KEY}


@routes.operation("PATCH", SEAT, body=schemas.SeatChangeSchema, answers={200: wire.Seat}, refusals=(409,), **GUARDED)
def change_seat(game_id: str, seat: int, body: seats.SeatRequest) -> Response:
    """Rename a seat, replace its metadata, hand it to a bot and back, or send its stand-in away

    For that seat or the host. A seat takes itself back only from a bot that it chose. While a bot plays it, it has no
    say in proposals, except in one to delete the game.
    """
    record = seats.change(service(), credentials(), game_id, seat, body)
    return answer(seat_body(record, record.seat(seat)))


@routes.operation(
    "POST",
    f"{SEAT}/claim",
    body=schemas.ClaimSchema,
    answers={200: wire.Seat},
    refusals=(409,),
    security=TOKEN,
)
def claim_seat(game_id: str, seat: int, body: Json) -> Response:
    """Claim a seat

    For a person, whose token then acts for the seat. They replace any earlier holder, and inherit no standing orders.
    The seat's own token goes on working. A person may hold several seats of a game, and claiming one again changes
    nothing.

    With `alongside`, a seat that someone holds gets a further holder, who acts for it and follows it as the first does.
    It keeps four of those, the latest, until it changes hands.
    """
    record = seats.claim(service(), credentials(), game_id, seat, **body)
    return answer(seat_body(record, record.seat(seat)))


@routes.operation(
    "PUT", f"{SEAT}/holder", body=schemas.HolderSchema, answers={200: wire.Seat}, refusals=(409,), security=KEY
)
def seat_person(game_id: str, seat: int, body: Json) -> Response:
    """Seat one of your people

    For the API key that made both the game and the person. Any earlier holder, bot or token loses the seat.
    """
    record = seats.give(service(), credentials(), game_id, seat, body["person"])
    return answer(seat_body(record, record.seat(seat)))


@routes.operation("POST", f"{SEAT}/tokens", answers={201: envelopes.Token}, **GUARDED)
def replace_token(game_id: str, seat: int) -> Response:
    """Replace a seat's token

    For that seat or the host. The old token stops working at once. Any person who held the seat loses it, and its
    standing orders end.
    """
    return answer({"token": seats.replace_token(service(), credentials(), game_id, seat)}, 201)


@routes.operation(
    "POST",
    f"{SEAT}/resignation",
    query=HintsQuerySchema,
    answers={201: wire.HostedGame},
    refusals=(409,),
    security=TOKEN,
)
def resign(game_id: str, seat: int, query: Json) -> Response:
    """Resign

    For that seat alone. It comes last whatever its score, and is never among the `winners`. With one player left the
    game ends, for the reason `resignation`; otherwise `greedy` plays the seat on. No rewind takes a resignation back,
    and resigning again changes nothing.
    """
    return answer(game_body(*leaving.resign(service(), credentials(), game_id, seat), Wording.of(query)), 201)


@routes.operation(
    "POST", f"{HOST}/claim", body=schemas.HostClaimSchema, answers={204: None}, refusals=(409,), security=TOKEN
)
def claim_host(game_id: str, body: Json) -> Response:
    """Become a host, by the host's token

    For a person, whose own token then acts as host too. The game keeps four such people, the latest.
    """
    seats.claim_host(service(), credentials(), game_id, body["token"])
    return Response(status=204)


@routes.operation("POST", f"{HOST}/tokens", answers={201: envelopes.Token}, **GUARDED)
def replace_host_token(game_id: str) -> Response:
    """Replace the host's token

    For the host. The old token stops working at once, and anyone else who became a host by it is one no longer. The
    person and the API key that made the game stay its hosts.
    """
    return answer({"token": seats.replace_host_token(service(), credentials(), game_id)}, 201)


@routes.operation("GET", f"{SEAT}/orders", answers={200: schemas.OrdersSchema}, security=TOKEN)
def read_orders(game_id: str, seat: int) -> Response:
    """Read your standing orders"""
    return answer(seats.read_orders(service(), credentials(), game_id, seat))


@routes.operation(
    "PUT",
    f"{SEAT}/orders",
    body=schemas.OrdersSchema,
    answers={200: schemas.OrdersSchema},
    security=TOKEN,
)
def set_orders(game_id: str, seat: int, body: Json) -> Response:
    """Replace your standing orders

    `pass_stock_round` and `buy_until_floated` lapse when the stock round ends, or when another player sells shares,
    starts a corporation, or buys into one that this seat presides over. If they are set outside a stock round, they
    apply to the next. `buy_until_floated` buys the cheapest share, and also lapses when its corporation floats. In a
    turn when it can buy none, `pass_stock_round` applies if it is set, and otherwise the player decides. A seat that
    changes hands loses all its orders. The host may neither read nor set them.
    """
    orders = Orders(**body)
    seats.set_orders(service(), credentials(), game_id, seat, orders)
    return answer(orders)
