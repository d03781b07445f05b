"""Who a request's credentials stand for in one game, and what they may do there. Each check raises Refusal."""

from wight_service.errors import Refusal
from wight_service.model.callers import HOST, Caller
from wight_service.model.credentials import Credentials
from wight_service.model.records import Record
from wight_service.model.seats import Seat
from wight_service.model.tokens import hash_of


def reader(record: Record, credentials: Credentials) -> Caller | None:
    """The caller, or None for a spectator. Every other check goes through this one.

    It needs nothing but the record, which keeps a command in a cached game to one call to Redis.
    """
    if credentials.token is None:
        return None
    hashed = hash_of(credentials.token)
    if hashed in record.host_hashes:
        return HOST
    for seat in record.seats:
        if hashed in seat.hashes:
            return Caller("seat", seat.player)
    raise Refusal("unknown_token", "That token is not one of this game's. It may have been replaced.")


def identify(record: Record, credentials: Credentials) -> Caller:
    """The caller, who must be the host or hold a seat."""
    caller = reader(record, credentials)
    if caller is None:
        raise Refusal("token_required", "Send a seat's or the host's token as `Authorization: Bearer <token>`.")
    return caller


def require_host(record: Record, credentials: Credentials) -> None:
    if identify(record, credentials) != HOST:
        raise Refusal("host_only", "Only the host's token may do this.")


def require_seat_or_host(record: Record, credentials: Credentials, number: int) -> None:
    caller, seat = identify(record, credentials), record.seat(number)
    if not caller.acts_for(seat.player):
        raise Refusal("not_your_seat", f"This needs {seat.player}'s token or the host's.")


def require_own_seat(record: Record, credentials: Credentials, number: int) -> Seat:
    """For what is private to a seat, even from the host."""
    caller, seat = identify(record, credentials), record.seat(number)
    if caller.player != seat.player:
        raise Refusal("not_your_seat", f"This needs {seat.player}'s own token.")
    return seat
