"""A seat's name, bot, holder, token and standing orders, and the host's token."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypedDict

from wight_engine.types import Json
from wight_engine.wording import say
from wight_service.actions import access, advice, bots, metadata
from wight_service.errors import Refusal
from wight_service.model import holders, permissions
from wight_service.model.credentials import Credentials
from wight_service.model.hosted_game import HostedGame
from wight_service.model.records import Record
from wight_service.model.seats import Orders
from wight_service.model.tokens import hash_of, new_token
from wight_service.service import Service


class SeatRequest(TypedDict, total=False):
    display_name: str | None
    bot: str | None
    stand_in: None
    metadata: Json


def change(service: Service, credentials: Credentials, game_id: str, number: int, changes: SeatRequest) -> Record:
    """A seat may rename itself, send its stand-in away, and hand itself to a bot and back."""
    if "metadata" in changes:
        changes = changes | {"metadata": metadata.checked(service.settings, changes["metadata"])}

    def edit(hosted: HostedGame) -> Record:
        record = permissions.opened(hosted.record, credentials)
        permissions.require_seat_or_host(record, credentials, number)
        if "bot" in changes:
            # Not even after the end, since the result that is yet to be counted names the seats' bots.
            if record.is_rated and changes["bot"] != record.seat(number).bot:
                raise Refusal("rated_game", say("No bot takes a seat over in a rated game. Resign it instead."))
            advice.require_bots_allowed(service, record, changes["bot"])
            record = _with_bot(record, credentials, number, changes["bot"])
        return record.with_seat(number, **changes)

    return service.games.change(game_id, edit).record


def _with_bot(record: Record, credentials: Credentials, number: int, bot: str | None) -> Record:
    """A bot that the host has seated is the host's to change."""
    seat, role = record.seat(number), permissions.identify(record, credentials)
    if record.has_resigned(seat.player) and not (role.is_host and bot):
        raise Refusal("resigned", say("{player} has resigned, and cannot come back.", player=seat.player))
    if seat.bot and not seat.handed_over:
        permissions.require_host(record, credentials)
    bots.require_installed([bot] if bot else [])
    is_own = seat.player in role.players and not record.has_resigned(seat.player)
    return record.with_bot(number, bot, handed_over=is_own)


def claim(
    service: Service, credentials: Credentials, game_id: str, number: int, token: str, alongside: bool = False
) -> Record:
    """Gives the seat to the person who shows its token, which goes on working."""
    person = permissions.require_person(credentials)

    def edit(record: Record) -> Record:
        permissions.require_seat_token(record, number, token)
        if person not in record.people:
            access.require_room_for_game(service, person)
        return holders.joined(record, number, person) if alongside else record.with_holder(number, person)

    return _change_record(service, credentials, game_id, edit)


def replace_token(service: Service, credentials: Credentials, game_id: str, number: int) -> str:
    """The seat's new token. The old ones stop working at once, and whoever held the seat loses it."""
    token = new_token()

    def edit(hosted: HostedGame) -> Record:
        record = permissions.opened(hosted.record, credentials)
        permissions.require_seat_or_host(record, credentials, number)
        hosted.require_not_at_stake(say("A seat of a rated game has no token, since it stays with its person."))
        # A player cannot stop their own clock with a token that they never use.
        is_own = not permissions.identify(record, credentials).is_host
        return record.with_only_token(number, token).with_seat(number, opened=is_own)

    # The old token cannot ask again, so the change is not even made while the replicas are away.
    service.database.confirm("game", service.hosted_games.read(game_id).id)
    service.games.change(game_id, edit)
    return token


def give(service: Service, credentials: Credentials, game_id: str, number: int, person_id: str) -> Record:
    """For the game's API key: seats one of its people in place of whoever played there."""
    access.require_key(service, credentials)

    def edit(hosted: HostedGame) -> Record:
        permissions.require_host(record := hosted.record, replace(credentials, token=None, person=None))
        hosted.require_not_at_stake(say("A seat of a rated game stays with its person."))
        if access.person_of_key(service, credentials, person_id).id not in record.people:
            access.require_room_for_game(service, person_id)
        seat = record.seat(number)
        if record.has_resigned(seat.player):
            raise Refusal("resigned", say("{player} has resigned, and cannot come back.", player=seat.player))
        record = record.with_holder(number, person_id, opened=False)
        return record.with_seat(number, hashes=[]).with_bot(number, None, False)

    return service.games.change(game_id, edit).record


def claim_host(service: Service, credentials: Credentials, game_id: str, token: str) -> None:
    """The person who shows the host's token is a host too, until that token is replaced."""
    person = permissions.require_person(credentials)

    def edit(record: Record) -> Record:
        permissions.require_host_token(record, token)
        if person not in record.people:
            access.require_room_for_game(service, person)
        return holders.joined_as_host(record, person)

    _change_record(service, credentials, game_id, edit)


def replace_host_token(service: Service, credentials: Credentials, game_id: str) -> str:
    """The old ones stop working at once, and so do the claims that others made with them."""
    token = new_token()

    def edit(record: Record) -> Record:
        permissions.require_host(record, credentials)
        co_hosts = [each for each in record.co_hosts if each == credentials.person]
        return replace(record, host_hashes=[hash_of(token)], co_hosts=co_hosts)

    service.database.confirm("game", service.hosted_games.read(game_id).id)
    _change_record(service, credentials, game_id, edit)
    return token


def read_orders(service: Service, credentials: Credentials, game_id: str, number: int) -> Orders:
    return permissions.require_own_seat(service.hosted_games.record(game_id), credentials, number).orders


def set_orders(service: Service, credentials: Credentials, game_id: str, number: int, orders: Orders) -> None:
    def edit(record: Record) -> Record:
        permissions.require_own_seat(record, credentials, number)
        return record.with_seat(number, orders=orders, lapse=None)

    _change_record(service, credentials, game_id, edit)


def _change_record(
    service: Service, credentials: Credentials, game_id: str, edit: Callable[[Record], Record]
) -> Record:
    """Permissions are checked inside `edit`, against the very record that the write replaces."""
    return service.games.change(game_id, lambda hosted: edit(permissions.opened(hosted.record, credentials))).record
