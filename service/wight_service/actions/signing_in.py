"""Signing a device in: by a link, a recovery code or a token, or as a new person. It brings along what it played."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypedDict

from wight.types import DeviceKind
from wight_engine.wording import say
from wight_service.actions import access, devices, lobbies, people
from wight_service.errors import Problem, Refusal
from wight_service.model import holders, permissions
from wight_service.model.credentials import Credentials
from wight_service.model.followers import Follower
from wight_service.model.people import Code, Device, Person, signed_out, unknown_code
from wight_service.model.stamps import now_ms
from wight_service.model.tokens import hash_of, new_code, new_personal_token, person_named_by, read_code
from wight_service.pauses import paced
from wight_service.service import Service
from wight_service.store.followers.webhooks import new_webhook_id
from wight_service.store.keys import new_id
from wight_service.store.server.outages import REDIS_ERRORS

VISIT_MS = 3_600_000


class SignIn(TypedDict, total=False):
    code: str
    token: str
    game: str
    name: str
    device: str
    bring_games: bool


class SignedIn(NamedTuple):
    person: Person
    token: str


def make_link(service: Service, credentials: Credentials) -> tuple[str, Code]:
    code, kept = _new_code(credentials)
    access.change_person(service, credentials, lambda person: replace(person, link=kept))
    return code, kept


def make_recovery_code(service: Service, credentials: Credentials) -> str:
    code, kept = _new_code(credentials)
    access.change_person(service, credentials, lambda person: replace(person, recovery=kept))
    return code


def visit(service: Service, credentials: Credentials) -> Person | None:
    """Who a browser is. It is told even by a store that takes no writes."""
    person = service.people.find(credentials.person) if credentials.person else None
    if not person or not (device := person.device(credentials.token)):
        return None
    with suppress(Problem, *REDIS_ERRORS):
        if (device.visited_at or 0) < now_ms() - VISIT_MS:
            seen = replace(device, visited_at=now_ms())
            access.change_person(service, credentials, lambda person: person.with_device(seen, most=0))
        devices.revoke_tokens(service, person)
    return person


def start_session(service: Service, credentials: Credentials, asked: SignIn) -> SignedIn:
    """For a browser, whose `credentials` are those of its cookie. Asked for nobody else, it stays who it is."""
    if "code" in asked:
        return by_code(service, credentials, asked, "browser")
    if "token" in asked and "game" not in asked:
        return _by_token(service, credentials, asked)
    if credentials.person and credentials.token:
        return SignedIn(access.person(service, credentials), credentials.token)
    access.spend(service, credentials, "creations")
    if "game" in asked:  # whoever was invited needs no API key
        permissions.identify(service.hosted_games.record(asked["game"]), Credentials(asked.get("token")))
    else:
        access.admit_creator(service, credentials)
    service.memory.require_room(person_id := new_id())
    token = new_personal_token(person_id)
    # It has no owner, since a key that was typed into the page is known to all who play there.
    person = Person(
        person_id, asked.get("name", ""), None, now_ms(), [Device.new(token, "browser", asked.get("device"))]
    )
    service.people.insert(person)
    return SignedIn(person, token)


def by_code(service: Service, credentials: Credentials, asked: SignIn, kind: DeviceKind = "program") -> SignedIn:
    """The code is spent last, so that it can be sent again after any failure."""
    person_id, code = read_code(asked["code"])
    if not person_id or not (person := service.people.find(person_id)):
        raise unknown_code()
    is_same, most = credentials.person == person.id, service.settings.max_person_tokens
    token = credentials.token if is_same and credentials.token else new_personal_token(person.id)

    def edit(person: Person) -> Person:
        if is_same:
            return person.after_use_of(code)
        # Whoever has lost all their devices cannot sign one out to make room.
        spare = person.devices if person.is_recovered_by(code) else ()
        return person.after_use_of(code).with_device(Device.new(token, kind, asked.get("device")), most, spare)

    edit(person)
    service.database.confirm("person", person.id)
    _share_games(service, credentials, person, asked)
    return _take_over(service, credentials, SignedIn(service.people.change(person.id, edit), token), asked)


def _by_token(service: Service, credentials: Credentials, asked: SignIn) -> SignedIn:
    """The token itself becomes the cookie, so an answer that is lost locks nobody out."""
    token = asked["token"]
    shown = Credentials(token, person=person_named_by(token))
    if not shown.person:
        raise signed_out()
    person = access.person(service, shown)
    if credentials.person == person.id and credentials.token:
        return SignedIn(person, credentials.token)

    def edit(person: Person) -> Person:
        before = person.device(token)
        assert before is not None
        device = replace(before, kind="browser", name=asked.get("device"), visited_at=now_ms())
        # The page of an earlier release made them, with a key that all its players know.
        owner = person.owner if before.created_at or person.external_id else None
        return replace(person.with_device(device, most=0), owner=owner)

    _share_games(service, credentials, person, asked)
    return _take_over(service, credentials, SignedIn(access.change_person(service, shown, edit), token), asked)


def _share_games(service: Service, credentials: Credentials, person: Person, asked: SignIn) -> None:
    """Both people hold them until the device has changed over, so no failure leaves it without its seats."""
    if credentials.person in (None, person.id) or not asked.get("bring_games", True):
        return
    old, most = permissions.require_person(credentials), service.settings.max_person_games
    theirs, ours = ({each["id"] for each in service.personal_games.summaries(who)} for who in (old, person.id))
    if theirs - ours and len(theirs | ours) > most:
        raise Refusal(
            "too_many_games", say("A person may have {most:,} games, and this device's would make more.", most=most)
        )
    for game_id in paced(sorted(theirs)):
        devices.change_record(service, game_id, partial(holders.shared, old=old, new=person.id))


def _take_over(service: Service, credentials: Credentials, new: SignedIn, asked: SignIn) -> SignedIn:
    """The device stops being who it was. It is signed in by now, and must hear so whatever fails here."""
    if credentials.person in (None, new.person.id):
        return new
    with suppress(Problem, *REDIS_ERRORS):
        if not asked.get("bring_games", True):
            devices.sign_out(service, credentials)
            return new
        old, device = access.person(service, credentials), hash_of(credentials.token or "")
        _move_webhooks(service, old, device, new)
        lobbies.hand_on(service, old.id, new.person.id)
        if len(old.devices) > 1 or old.recovery or old.owner:  # they can still sign in, and keep their games too
            access.change_person(service, credentials, lambda person: person.without_devices([device]))
        else:
            for game_id in paced(devices.games_of(service, old.id)):
                devices.change_record(service, game_id, partial(holders.handed_on, old=old.id, new=new.person.id))
            people.delete(service, old.id)
        if old.name and not new.person.name:
            return SignedIn(service.people.change(new.person.id, lambda it: replace(it, name=old.name)), new.token)
    return new


def _move_webhooks(service: Service, old: Person, device: str, new: SignedIn) -> None:
    whose = Follower("person", new.person.id)
    known = {webhook.url for webhook in service.webhooks.of(whose)}
    for webhook in service.webhooks.of(Follower("person", old.id)):
        if webhook.device in (None, device) and webhook.url not in known:
            moved = replace(webhook, id=new_webhook_id(whose, None), follower=whose, device=hash_of(new.token))
            with suppress(Refusal):  # they have their most
                service.webhooks.add(moved, service.settings.max_webhooks)


def _new_code(credentials: Credentials) -> tuple[str, Code]:
    code = new_code(permissions.require_person(credentials))
    return code, Code(hash_of(read_code(code)[1]), hash_of(credentials.token or ""), now_ms())
