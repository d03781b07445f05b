"""People, their tokens and their lists of games."""

from dataclasses import replace

from wight.types import GameStatus
from wight_engine.types import Json
from wight_engine.wording import say
from wight_service.actions import access, devices, invitations, leaving, lobbies, webhooks
from wight_service.actions.access import RequestKey
from wight_service.errors import Refusal
from wight_service.model import permissions
from wight_service.model.credentials import Credentials
from wight_service.model.followers import Follower
from wight_service.model.people import Device, Person
from wight_service.model.stamps import now_ms
from wight_service.model.tokens import new_personal_token
from wight_service.service import Service
from wight_service.store.keys import in_partition_of, new_id
from wight_service.store.listing.listing import Page, awaits_answer_of, is_turn_of, page_of
from wight_service.store.people.people import external_digest


def create(
    service: Service,
    credentials: Credentials,
    name: str,
    key: RequestKey | None = None,
    bot: bool = False,
    external_id: str | None = None,
) -> tuple[Person, str]:
    """The person and their first token. A repeat, or a known `external_id`, gives the same person a further token."""
    owner, idempotency = access.admit_creator(service, credentials), None
    if external_id:
        if found := service.people.find_external(access.require_key(service, credentials), external_id):
            return token_for_key(service, credentials, found.id)
    else:
        request = {"name": name, "bot": True} if bot else {"name": name}
        # A site's many users come under its one API key.
        idempotency = access.idempotency(credentials, key, request, api_key_suffices=False)
    if idempotency and (first_id := idempotency.recall(service.database, idempotency.id)):
        return _repeat(service, first_id)
    home = idempotency.id if idempotency else external_digest(owner, external_id)
    person_id = in_partition_of(home or new_id(), new_id())
    service.memory.require_room(person_id)
    token = new_personal_token(person_id)
    device = Device.new(token, "site" if external_id else "program")
    person = Person(person_id, name, owner, now_ms(), [device], bot=bot, external_id=external_id)
    if service.people.insert(person, idempotency):
        return person, token
    return create(service, credentials, name, key, bot, external_id)  # a simultaneous repeat came first


def token_for_key(service: Service, credentials: Credentials, person_id: str) -> tuple[Person, str]:
    """A site that keeps no token asks at every visit, so its oldest give way, unless a webhook depends on them."""
    token = new_personal_token(access.person_of_key(service, credentials, person_id).id)
    hooked = {webhook.device for webhook in service.webhooks.of(Follower("person", person_id))}

    def edit(person: Person) -> Person:
        spare = [device for device in person.devices if device.kind == "site" and device.hash not in hooked]
        return person.with_device(Device.new(token, "site"), service.settings.max_person_tokens, spare)

    return service.people.change(person_id, edit), token


def rename(service: Service, credentials: Credentials, name: str) -> Person:
    """The names of players never change, so this is for games to come."""
    return access.change_person(service, credentials, lambda person: replace(person, name=name))


def add_token(service: Service, credentials: Credentials) -> str:
    token = new_personal_token(permissions.require_person(credentials))
    device, most = Device.new(token), service.settings.max_person_tokens
    access.change_person(service, credentials, lambda person: person.with_device(device, most))
    return token


def delete(service: Service, person_id: str) -> None:
    """Their games go on without them. A request of theirs that writes after this undoes that itself."""

    devices.revoke_before_deletion(service, person_id)

    def remove_what_they_made() -> None:
        webhooks.forget(service, Follower("person", person_id))
        lobbies.leave_all(service, person_id)
        invitations.decline_all(service, person_id)
        service.listed_bots.remove(person_id)

    remove_what_they_made()  # first, while their token can still ask again
    leaving.leave_all(service, person_id)
    service.people.delete(person_id)
    remove_what_they_made()  # meanwhile
    service.lobbies.forget_all(person_id)
    service.ratings.unlist(person_id)


def games(
    service: Service,
    credentials: Credentials,
    limit: int,
    status: GameStatus | None = None,
    cursor: str | None = None,
    waiting: bool = False,
) -> Page:
    """The games in which the person holds a seat or is host, newest first, each with their `unread` messages."""
    person = permissions.require_person(credentials)

    def is_wanted(game: Json) -> bool:
        is_awaited = not waiting or is_turn_of(game, person) or awaits_answer_of(game, person)
        return is_awaited and status in (None, game["status"])

    found, cursor = page_of(service.personal_games.summaries(person, cursor), limit, is_wanted)
    unread = service.chat.unread(person, (game["id"] for game in found))
    return [game | {"unread": unread.get(game["id"], 0)} for game in found], cursor


def _repeat(service: Service, person_id: str) -> tuple[Person, str]:
    token = new_personal_token(person_id)
    message = say("That Idempotency-Key made a person who has since signed devices out, or was deleted. Use another.")

    def edit(person: Person) -> Person:
        if not person.repeatable:
            raise Refusal("idempotency_key_reused", message)
        return person.with_device(Device.new(token), service.settings.max_person_tokens)

    if not service.people.find(person_id):
        raise Refusal("idempotency_key_reused", message)
    return service.people.change(person_id, edit), token
