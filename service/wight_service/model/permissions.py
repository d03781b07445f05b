"""Who a request's credentials stand for in one game, and what they may do there. Each check raises Refusal."""

from wight_engine.wording import say
from wight_service.errors import Refusal
from wight_service.model.callers import HOST_ROLE, Role
from wight_service.model.credentials import Credentials
from wight_service.model.people import signed_out
from wight_service.model.records import Record
from wight_service.model.seats import Seat
from wight_service.model.tokens import hash_of, person_named_by


def person(credentials: Credentials) -> str | None:
    """The id of the person who asks, if one does. A personal token that is no longer good is refused."""
    if credentials.person is None and person_named_by(credentials.token):
        raise signed_out()
    return credentials.person


def require_person(credentials: Credentials) -> str:
    if found := person(credentials):
        return found
    raise Refusal("person_required", say("Send a person's token as `Authorization: Bearer <token>`."))


def reader(record: Record, credentials: Credentials) -> Role | None:
    """The caller's role, or None for a spectator. Every other check of a game goes through this one.

    It needs nothing but the record, so a command in a cached game reads nothing of the game from Redis. A token
    decides alone, since a frontend may send its API key with every player's request.
    """
    if credentials.token is None:
        return HOST_ROLE if record.owner and record.owner == credentials.key_name else None
    if someone := person(credentials):
        role = Role(someone in record.hosts, record.players_of(someone))
        return role if role.is_host or role.players else None
    hashed = hash_of(credentials.token)
    if hashed in record.host_hashes:
        return HOST_ROLE
    for seat in record.seats:
        if hashed in seat.hashes:
            return Role(players=(seat.player,))
    raise Refusal("unknown_token", say("That token is not one of this game's. It may have been replaced."))


def opened(record: Record, credentials: Credentials) -> Record:
    """The record with the caller's own seats opened."""
    role = reader(record, credentials)
    return record.opened_by(role.players) if role else record


def identify(record: Record, credentials: Credentials) -> Role:
    """The role of the caller, who must be the host or hold a seat."""
    if role := reader(record, credentials):
        return role
    if credentials.person:
        raise Refusal("not_your_game", say("You hold no seat in this game, and are not its host."))
    raise Refusal("token_required", say("Send a seat's or the host's token as `Authorization: Bearer <token>`."))


def require_host(record: Record, credentials: Credentials) -> Role:
    if not (role := identify(record, credentials)).is_host:
        is_ruled = record.control == "host"
        fault = (
            say("Only the host may do this.")
            if is_ruled
            else say("The players control this game. None may do this alone.")
        )
        raise Refusal("host_only", fault)
    return role


def require_seat_or_host(record: Record, credentials: Credentials, number: int) -> None:
    role, seat = identify(record, credentials), record.seat(number)
    if not role.is_host and seat.player not in role.players:
        raise Refusal("not_your_seat", say("This needs {player}'s token or the host's.", player=seat.player))


def require_own_seat(record: Record, credentials: Credentials, number: int) -> Seat:
    """For what is private to a seat, even from the host."""
    role, seat = identify(record, credentials), record.seat(number)
    if seat.player not in role.players:
        raise Refusal("not_your_seat", say("This needs {player}'s own token.", player=seat.player))
    return seat


def require_seat_token(record: Record, number: int, token: str) -> None:
    seat = record.seat(number)
    if hash_of(token) not in seat.hashes:
        raise Refusal(
            "not_your_seat", say("That is not {player}'s token. It may have been replaced.", player=seat.player)
        )


def require_host_token(record: Record, token: str) -> None:
    if hash_of(token) not in record.host_hashes:
        raise Refusal("host_only", say("That is not the host's token. It may have been replaced."))
