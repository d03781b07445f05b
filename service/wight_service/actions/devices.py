"""Signing a person's devices out, and ending the webhooks and the games' tokens that they could still use."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from wight_service.actions import access, webhooks
from wight_service.errors import Refusal, Unavailable, no_such
from wight_service.model import holders
from wight_service.model.credentials import Credentials
from wight_service.model.followers import Follower
from wight_service.model.people import Person
from wight_service.model.records import Record
from wight_service.pauses import paced
from wight_service.service import Service
from wight_service.store.keys import ID_LENGTH


def sign_out(service: Service, credentials: Credentials, device_id: str | None = None) -> None:
    """One device: by default the caller's own. A repeat finishes what the first request left undone."""
    person = access.person(service, credentials)
    own = person.device(credentials.token)
    device = next((each for each in person.devices if each.id == device_id), None) if device_id else own
    if device is None:
        revoke_tokens(service, person)
        raise no_such("device")
    if device == own:
        service.database.confirm("person", person.id)  # first, since it cannot ask again
    else:
        _delete_webhooks_of_no_device(service, person)
    without = Person.without_devices if device == own else Person.without_lost_devices
    _sign_out(service, credentials, lambda person: without(person, [device.hash]), games_of(service, person.id))


def sign_others_out(service: Service, credentials: Credentials) -> None:
    """A person who has only ever used programs looks after the games' tokens themselves."""
    person = access.person(service, credentials)
    games = games_of(service, person.id) if person.has_browser else []
    _delete_webhooks_of_no_device(service, person)
    _sign_out(service, credentials, lambda person: person.with_only_token(credentials.token or ""), games, alone=True)


def revoke_tokens(service: Service, person: Person, alone: bool = False) -> None:
    """In the games that are still `unrevoked`. Raises Unavailable, after all the others, if one cannot be changed."""
    done, failure = set[str](), None
    for game_id in paced(person.unrevoked):
        try:
            change_record(service, game_id, partial(holders.revoked, person=person.id, alone=alone))
            done.add(game_id)
        except Unavailable as error:
            failure = failure if error.code == "damaged_game" else error
    if done:
        service.people.change(
            person.id, lambda now: replace(now, unrevoked=[each for each in now.unrevoked if each not in done])
        )
    if failure:
        raise failure


def revoke_before_deletion(service: Service, person_id: str) -> None:
    """The links that their browsers saw end, or a browser's next user would have their seats."""
    person = None
    with suppress(Unavailable, ValueError, KeyError):  # a damaged record must not keep them from being deleted
        person = service.people.find(person_id)
    for game_id in paced(games_of(service, person_id) if person and person.has_browser else ()):
        with suppress(Unavailable):  # nor must a game
            change_record(service, game_id, partial(holders.revoked_own, person=person_id))


def games_of(service: Service, person_id: str) -> list[str]:
    return [place[-ID_LENGTH:] for place in service.personal_games.places(person_id)]


def change_record(service: Service, game_id: str, edit: Callable[[Record], Record]) -> None:
    """A game that needs no change stays in the archive, and one that was deleted is passed over."""
    with suppress(Refusal):
        record = service.hosted_games.record(game_id)
        if edit(record) != record:
            service.games.change(game_id, lambda hosted: edit(hosted.record))


def _delete_webhooks_of_no_device(service: Service, person: Person) -> None:
    """Some stored webhooks do not say which device made them, so it may be the one that was lost."""
    for webhook in service.webhooks.of(Follower("person", person.id)):
        if webhook.device is None:
            service.webhooks.delete(webhook)


def _sign_out(
    service: Service, credentials: Credentials, edit: Callable[[Person], Person], games: list[str], alone: bool = False
) -> None:
    """The games are noted in the same write, so the person's next visit finishes what a failure leaves."""
    person = access.change_person(
        service, credentials, lambda person: replace(edit(person), unrevoked=sorted({*person.unrevoked, *games}))
    )
    for webhook in service.webhooks.of(Follower("person", person.id)):
        webhooks.delete_if_orphaned(service, webhook)
    revoke_tokens(service, person, alone)
