"""Inviting people to a lobby, and their declining. They accept by joining."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from wight_engine.wording import say
from wight_service.errors import Overtaken, Refusal, no_such
from wight_service.model import permissions
from wight_service.model.credentials import Credentials
from wight_service.model.lobbies import Invitation, Lobby
from wight_service.model.people import Person
from wight_service.service import Service


def invite(service: Service, credentials: Credentials, lobby_id: str, person_ids: Sequence[str]) -> Lobby:
    """For the host. All are invited, or none."""
    if not (first := service.lobbies.find(lobby_id)):
        raise no_such("lobby")
    first.require_host(credentials)
    people = find_all(service, person_ids)

    def edit(lobby: Lobby) -> Lobby:
        lobby.require_host(credentials)
        return with_invited(lobby, people)

    with noted(service, credentials, edit(first), [each for each in people if each.id not in first.invited]):
        return service.lobbies.change(lobby_id, edit)


def decline(service: Service, credentials: Credentials, lobby_id: str) -> None:
    """They can still join, but cannot be invited to this lobby again."""
    person = permissions.require_person(credentials)
    service.lobbies.change(lobby_id, lambda lobby: lobby.declined_by(person))


def of_person(service: Service, credentials: Credentials) -> list[Lobby]:
    return service.invitations.of(permissions.require_person(credentials))


def decline_all(service: Service, person: str) -> None:
    """For a person who is being deleted."""
    for lobby in service.invitations.of(person):
        with suppress(Refusal):  # it has just expired
            service.lobbies.change(lobby.id, lambda lobby: lobby.declined_by(person))
    service.invitations.forget_all(person)


def find_all(service: Service, person_ids: Sequence[str]) -> list[Person]:
    people = []
    for person_id in dict.fromkeys(person_ids):
        if not (person := service.people.find(person_id)):
            raise Refusal("unknown_person", say("There is no person with the id {id}.", id=person_id))
        people.append(person)
    return people


def with_invited(lobby: Lobby, people: Sequence[Person]) -> Lobby:
    return lobby.inviting([Invitation(person.id, person.name) for person in people])


@contextmanager
def noted(service: Service, credentials: Credentials, lobby: Lobby, people: Sequence[Person]) -> Iterator[None]:
    """Puts a lobby on the lists of those of the people whom it invites, for a write that then stores it.

    Raises Refusal if one of them has had enough from this sender. After any refusal, the lists are as they were.
    """
    added, most = [], service.settings.max_unaccepted_invitations
    # Anyone can make a new person for each invitation, so a stranger counts by their address.
    is_stranger = not credentials.key_name and service.settings.rates_apply(credentials.is_local)
    sender = credentials.sender if is_stranger else f"{credentials.sender} {credentials.person}"
    try:
        for person in people:
            if person.id not in lobby.invited or service.invitations.has(person.id, lobby.id):
                continue
            is_own = not credentials.token and person.owner and person.owner == credentials.key_name
            if not service.invitations.note(person.id, lobby.id, sender, None if person.bot or is_own else most):
                fault = say(
                    "{name} has not accepted your last invitations. Send them the lobby's link, or try again tomorrow.",
                    name=person.name or person.id,
                )
                raise Refusal("too_many_invitations", fault)
            added.append(person.id)
        yield
    except (Refusal, Overtaken):
        for person_id in added:
            service.invitations.forget(person_id, lobby.id)
        raise
