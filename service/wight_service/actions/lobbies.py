"""Opening, joining, leaving and filling lobbies."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import SystemRandom
from typing import NamedTuple, NotRequired

from wight.types import Control
from wight_engine import Game
from wight_engine.types import HouseRules
from wight_engine.wording import say
from wight_service.actions import access, bots, creation, fair_play, invitations, metadata
from wight_service.actions.access import RequestKey
from wight_service.errors import Overtaken, Refusal, invalid_field, no_such
from wight_service.model import permissions
from wight_service.model.credentials import Credentials
from wight_service.model.hosted_game import HostedGame
from wight_service.model.lobbies import Lobby, Member
from wight_service.model.people import signed_out
from wight_service.model.stamps import new_stamp, now_ms
from wight_service.model.tokens import Tokens, new_token, with_token
from wight_service.model.waiters import IN_PROCESS, Waiter
from wight_service.service import Service
from wight_service.store.idempotency import Idempotency
from wight_service.store.keys import digest, in_partition_of, new_id
from wight_service.store.log.entries import StoredEntry
from wight_service.store.log.file_history import opening_history
from wight_service.store.ratings import ratings


class NewLobby(creation.About):
    size: int
    options: NotRequired[list[str]]
    house_rules: NotRequired[HouseRules]
    bots: NotRequired[list[str]]
    invite: NotRequired[list[str]]
    public: NotRequired[bool]
    control: NotRequired[Control]
    rated: NotRequired[bool]


class Opened(NamedTuple):
    """An opener who is no person gets a `token`, which is the host's in the lobby, and in a game that has a host."""

    lobby: Lobby
    token: str | None


def open_lobby(service: Service, credentials: Credentials, new: NewLobby, key: RequestKey | None = None) -> Opened:
    """Raises Refusal, InvalidSetup or Unavailable. A repeat gives the first lobby, with a further token."""
    access.admit_creator(service, credentials)
    token = None if permissions.person(credentials) else new_token()
    metadata.checked(service.settings, new.get("metadata"))  # first, since JSON that is too deep has no digest
    idempotency = access.idempotency(credentials, key, new)
    if not (lobby_id := idempotency and idempotency.recall(service.database, idempotency.id)):
        lobby_id = in_partition_of(idempotency.id, new_id()) if idempotency else new_id()
        if not _insert(service, credentials, lobby_id, new, token, idempotency):
            return open_lobby(service, credentials, new, key)  # a simultaneous repeat came first, and is recalled
    return _opened(service, credentials, lobby_id, token)


def open_rematch(service: Service, credentials: Credentials, game_id: str, new: NewLobby) -> Opened | None:
    """None if another player has just opened it."""
    access.admit_creator(service, credentials)
    token = None if permissions.person(credentials) else new_token()
    lobby_id = in_partition_of(game_id, new_id())
    is_first = _insert(service, credentials, lobby_id, new, token, rematch_of=game_id)
    return _opened(service, credentials, lobby_id, token) if is_first else None


def read(
    service: Service, lobby_id: str, after: int | None = None, wait: float = 0, waiter: Waiter = IN_PROCESS
) -> Lobby:
    """Whoever knows its id may read it. It waits until the lobby is past version `after`, or has started."""

    def latest() -> Lobby:
        if lobby := service.lobbies.find(lobby_id):
            return lobby
        raise no_such("lobby")

    first = latest()
    known = first.version if after is None else after
    return service.changes.wait(lobby_id, wait, first, latest, lambda it: it.version > known or bool(it.game), waiter)


def public_page(service: Service, limit: int, cursor: str | None = None) -> tuple[list[Lobby], str | None]:
    return service.lobbies.public_page(limit, cursor)


def of_person(service: Service, credentials: Credentials) -> list[Lobby]:
    """The open lobbies that the person has opened or joined."""
    person = permissions.require_person(credentials)
    return [lobby for lobby in service.lobbies.noted_for(person) if person in lobby.people]


def join(service: Service, credentials: Credentials, lobby_id: str) -> Lobby:
    """Joining again changes nothing."""
    person, lobby = access.person(service, credentials), read(service, lobby_id)
    if lobby.free_seats and person.id not in (*lobby.people, *lobby.removed):
        _require_room(service, person.id, person.id)
        service.lobbies.note(person.id, lobby)  # first, so that their list never lacks a lobby that they are in
    lobby = _change(service, lobby_id, lambda lobby: lobby.joined_by(Member(person.id, person.require_name())))
    service.invitations.forget(person.id, lobby_id)  # one that is accepted no longer counts against its sender
    _undo_if_deleted(service, person.id, lobby)
    return lobby


def leave(service: Service, credentials: Credentials, lobby_id: str) -> Lobby:
    """An opener who leaves is still the host."""
    person = permissions.require_person(credentials)
    lobby = _change(service, lobby_id, lambda lobby: lobby.left_by(person))
    if person not in lobby.people:
        service.lobbies.forget(person, lobby_id)
    return lobby


def remove(service: Service, credentials: Credentials, lobby_id: str, person: str) -> Lobby:
    """For the host: takes a member out, or withdraws an invitation."""

    def edit(lobby: Lobby) -> Lobby:
        lobby.require_host(credentials)
        return lobby.without(person)

    lobby = _change(service, lobby_id, edit)
    if person not in lobby.people:
        service.lobbies.forget(person, lobby_id)
    return lobby


def leave_all(service: Service, person: str) -> None:
    """For a person who is being deleted."""
    for lobby in service.lobbies.noted_for(person):
        if person in lobby.people:
            _take_out(service, person, lobby)


def hand_on(service: Service, old: str, new: str) -> None:
    """`new` takes the place of `old`, who is the same player, in every open lobby."""
    for lobby in (*service.lobbies.noted_for(old), *service.invitations.of(old)):
        if old in lobby.people:
            service.lobbies.note(new, lobby)
        elif old in lobby.invited:
            service.invitations.note(new, lobby.id)
        with suppress(Refusal):  # it has just expired
            _change(service, lobby.id, lambda lobby: lobby.handed_on(old, new))


def fill(service: Service, credentials: Credentials, lobby_id: str, bot: str) -> Lobby:
    """For the host: gives every free seat to a bot, which starts the game."""

    def edit(lobby: Lobby) -> Lobby:
        lobby.require_host(credentials)
        bots.require_installed([bot])
        fair_play.require_plain([bot] if lobby.rated else [], "bot")
        return lobby.filled_with(bot)

    return _change(service, lobby_id, edit)


def start(service: Service, credentials: Credentials, lobby_id: str) -> Lobby:
    """For the host: starts the game with those who came."""

    def edit(lobby: Lobby) -> Lobby:
        lobby.require_host(credentials)
        return lobby.shrunk()

    return _change(service, lobby_id, edit)


def settle(service: Service, lobby_id: str) -> Lobby:
    """The lobby, once the replicas have it. If it is full, its game has started."""
    return _change(service, lobby_id, lambda lobby: lobby)


def close(service: Service, credentials: Credentials, lobby_id: str) -> None:
    """For the host. A game that has started stays."""
    service.lobbies.delete(lobby_id, lambda lobby: lobby.require_host(credentials))


def _insert(
    service: Service,
    credentials: Credentials,
    lobby_id: str,
    new: NewLobby,
    token: str | None,
    idempotency: Idempotency | None = None,
    rematch_of: str | None = None,
) -> bool:
    """False if the idempotency key is taken, or the game has its rematch."""
    owner, person = access.admit_creator(service, credentials), credentials.person
    lobby = _new_lobby(service, lobby_id, new, owner, person)
    _require_room(service, _party(credentials), person)
    access.require_under_cap(service, owner, maker := access.maker(service, credentials), lobby_id)
    if person:
        lobby = lobby.joined_by(Member(person, access.person(service, credentials).require_name()))
    if (people := invitations.find_all(service, new.get("invite", []))) and not lobby.free_seats:
        raise invalid_field("invite", say("Must leave a seat for those who are invited."))
    lobby = replace(invitations.with_invited(lobby, people), host_hashes=with_token([], token), rematch_of=rematch_of)
    with suppress(Overtaken), invitations.noted(service, credentials, lobby, people):
        if lobby.rated:
            access.spend_rated_lobby(service, credentials)
        if not service.lobbies.insert(lobby, idempotency, maker):
            raise Overtaken
        return True
    return False


def _opened(service: Service, credentials: Credentials, lobby_id: str, token: str | None) -> Opened:
    # This also starts the game if the opener and the bots fill the lobby.
    lobby = _change(service, lobby_id, lambda lobby: replace(lobby, host_hashes=with_token(lobby.host_hashes, token)))
    if lobby.game and token and lobby.control == "host":  # a repeat that comes after the start
        service.games.change(lobby.game, lambda hosted: hosted.record.with_tokens(Tokens(token, {})))
    service.lobbies.note(_party(credentials), lobby)
    if credentials.person:
        _undo_if_deleted(service, credentials.person, lobby)
    return Opened(lobby, token)


def _party(credentials: Credentials) -> str:
    return credentials.person or digest(credentials.sender)


def _new_lobby(service: Service, lobby_id: str, new: NewLobby, owner: str | None, person: str | None) -> Lobby:
    """All that could keep its game from starting is refused now."""
    size, seated, now = new["size"], new.get("bots", []), now_ms()
    if len(seated) >= size:
        raise invalid_field("bots", say("Must leave a seat for a person."))
    bots.require_installed(seated)
    bots.require_stand_in(new.get("deadline"))
    trial = Game([str(seat) for seat in range(size)], new.get("options", ()), house_rules=new.get("house_rules"))
    service.memory.require_room(lobby_id)
    rated = new.get("rated", False)
    lobby = Lobby(
        id=lobby_id,
        version=0,
        name=new.get("name"),
        metadata=new.get("metadata", {}),
        size=size,
        options=list(trial.options),
        house_rules=trial.house_rules,
        deadline=new.get("deadline") or (fair_play.usual_deadline(service.settings) if rated else None),
        advice=new.get("advice", not rated),
        control=new.get("control", "host" if owner and not person and not rated else "players"),
        rated=rated,
        public=new.get("public", False),
        owner=owner,
        host_person=person,
        host_hashes=[],
        members=[],
        invitations=[],
        removed=[],
        rematch_of=None,
        bots=seated,
        created_at=now,
        expires_at=now + service.settings.lobby_ttl_seconds * 1000,
        game=None,
    )
    fair_play.require_terms(service.settings, lobby)
    if rated:
        service.memory.require_room(ratings.HOME_ID)
    return lobby


def _take_out(service: Service, person: str, lobby: Lobby) -> None:
    """Their own lobby closes, since it would have no host."""
    with suppress(Refusal):  # it has just started or expired
        if lobby.host_person == person:
            service.lobbies.delete(lobby.id, lambda _: None)
        else:
            _change(service, lobby.id, lambda lobby: lobby.left_by(person))


def _undo_if_deleted(service: Service, person: str, lobby: Lobby) -> None:
    """The deletion may have looked at their lobbies before this one had them."""
    if not service.people.find(person):
        _take_out(service, person, lobby)
        service.lobbies.forget_all(person)
        raise signed_out()


def _require_room(service: Service, party: str, person: str | None) -> None:
    if len(service.lobbies.noted_for(party)) >= (most := service.settings.max_open_lobbies):
        raise Refusal(
            "too_many_lobbies", say("You may have {most:,} open lobbies. Leave or close one first.", most=most)
        )
    if person:
        access.require_room_for_game(service, person)


def _change(service: Service, lobby_id: str, edit: Callable[[Lobby], Lobby]) -> Lobby:
    return service.lobbies.change(lobby_id, edit, partial(_game_of, service))


def _game_of(service: Service, lobby: Lobby) -> tuple[HostedGame, list[StoredEntry]]:
    game_id, seating = in_partition_of(lobby.id, new_id()), lobby.seating(SystemRandom())
    service.memory.require_room(game_id)
    access.require_under_cap(service, lobby.owner, service.lobbies.maker(lobby.id), game_id)
    game = Game([place.player for place in seating], lobby.options, house_rules=lobby.house_rules)
    history = opening_history(game)
    return HostedGame(game_id, lobby.record_for(seating), new_stamp(), history.position), list(history.entries)
