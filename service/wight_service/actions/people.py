"""People, their tokens and their lists of games."""

from collections.abc import Callable
from dataclasses import replace

from wight.types import GameStatus
from wight_service.actions import access, lobbies, webhooks
from wight_service.actions.access import RequestKey
from wight_service.errors import Refusal
from wight_service.model import permissions
from wight_service.model.credentials import Credentials
from wight_service.model.followers import Follower
from wight_service.model.people import Person, signed_out
from wight_service.model.stamps import now_ms
from wight_service.model.tokens import hash_of, new_personal_token
from wight_service.service import Service
from wight_service.store.keys import in_partition_of, new_id
from wight_service.store.listing.listing import Page, page_of


def create(service: Service, credentials: Credentials, name: str, key: RequestKey | None = None) -> tuple[Person, str]:
    """The person and their first token. A repeat gives the same person a further token."""
    owner = access.admit_creator(service, credentials)
    # A frontend's visitors may share its API key, which is host of their games but has no power over their people.
    idempotency = access.idempotency(credentials, key, {"name": name}, api_key_suffices=False)
    if idempotency and (first_id := idempotency.recall(service.database, idempotency.id)):
        return _repeat(service, first_id)
    person_id = in_partition_of(idempotency.id, new_id()) if idempotency else new_id()
    service.memory.require_room(person_id)
    token = new_personal_token(person_id)
    person = Person(person_id, name, owner, now_ms(), [hash_of(token)], repeatable=True)
    if service.people.insert(person, idempotency):
        return person, token
    return create(service, credentials, name, key)  # a simultaneous repeat came first, and is recalled


def rename(service: Service, credentials: Credentials, name: str) -> Person:
    """The names of players never change, so this is for games to come."""
    return _change(service, credentials, lambda person: replace(person, name=name))


def add_token(service: Service, credentials: Credentials) -> str:
    token = new_personal_token(permissions.require_person(credentials))
    _change(service, credentials, lambda person: person.with_token(token, service.settings.max_person_tokens))
    return token


def sign_others_out(service: Service, credentials: Credentials) -> None:
    """The webhooks that those devices made go too."""
    person = _change(service, credentials, lambda person: person.with_only_token(credentials.token or ""))
    for webhook in service.webhooks.of(Follower("person", person.id)):
        if webhook.device is None:  # any of the devices may have made it
            service.webhooks.delete(webhook)
        else:
            webhooks.delete_if_orphaned(service, webhook)


def delete(service: Service, person_id: str) -> None:
    """Their games are not touched. A request of theirs that writes after this undoes that itself."""

    def remove_what_they_made() -> None:
        webhooks.forget(service, Follower("person", person_id))
        lobbies.leave_all(service, person_id)

    remove_what_they_made()  # first, while their token can still ask again
    service.people.delete(person_id)
    remove_what_they_made()  # meanwhile
    service.lobbies.forget_all(person_id)


def games(
    service: Service, credentials: Credentials, limit: int, status: GameStatus | None = None, cursor: str | None = None
) -> Page:
    """The games in which the person holds a seat or is host, newest first."""
    summaries = service.personal_games.summaries(permissions.require_person(credentials), cursor)
    return page_of(summaries, limit, lambda game: status in (None, game["status"]))


def _repeat(service: Service, person_id: str) -> tuple[Person, str]:
    token = new_personal_token(person_id)
    message = "That Idempotency-Key made a person who has since signed devices out, or was deleted. Use another."

    def edit(person: Person) -> Person:
        if not person.repeatable:
            raise Refusal("idempotency_key_reused", message)
        return person.with_token(token, service.settings.max_person_tokens)

    if not service.people.find(person_id):
        raise Refusal("idempotency_key_reused", message)
    return service.people.change(person_id, edit), token


def _change(service: Service, credentials: Credentials, edit: Callable[[Person], Person]) -> Person:
    def checked(person: Person) -> Person:
        # Against the very record that the write replaces, or a device could outlive its signing out.
        if not person.has_token(credentials.token):
            raise signed_out()
        return edit(person)

    return service.people.change(permissions.require_person(credentials), checked)
