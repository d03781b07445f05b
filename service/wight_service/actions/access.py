"""API keys, people, rate limits and idempotency keys: the checks that do not depend on any one game."""

import hashlib
import hmac
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple, TypeVar

import orjson

from wight_engine.wording import say
from wight_service.errors import Refusal, no_such
from wight_service.model import permissions
from wight_service.model.credentials import Credentials
from wight_service.model.people import Person, signed_out
from wight_service.model.tokens import person_named_by
from wight_service.service import Service
from wight_service.settings import Settings
from wight_service.store.games import counts as game_counts
from wight_service.store.idempotency import Idempotency, looks_random
from wight_service.store.keys import digest
from wight_service.store.server import rates

T = TypeVar("T")

RateKind = Literal["creations", "commands", "jobs", "reads"]


class RequestKey(NamedTuple):
    """The `key` that a client chose to make a creation safe to repeat, and the `path` that it was sent to."""

    key: str
    path: str


def authenticate(
    service: Service,
    token: str | None,
    api_key: str | None,
    address: str | None,
    is_local: bool = False,
    rate: RateKind | None = None,
) -> Credentials:
    """Turns a request's secrets into the credentials that every action takes. Only a personal token needs Redis.

    With a `rate`, it also does what `spend` does, in the same round trip.
    """
    name = None
    if api_key is not None:
        given, keys = api_key.encode(), service.settings.api_keys
        name = next((name for name, secret in keys if hmac.compare_digest(secret.encode(), given)), None)
    is_unknown = api_key is not None and name is None
    credentials = Credentials(token, name, address, has_unknown_key=is_unknown, is_local=is_local)

    def count() -> None:
        if rate:
            spend(service, credentials, rate)

    if not (person_id := person_named_by(token)):
        count()
        return credentials
    _, found = service.people.find_after(person_id, count)
    person = person_id if found and found.has_token(token) else None
    return Credentials(token, name, address, has_unknown_key=is_unknown, person=person, is_local=is_local)


def admit_creator(service: Service, credentials: Credentials) -> str | None:
    """Checks that the caller may create a game, a person or a lobby, and gives its owner."""
    return key_owner(service, credentials, required=not service.settings.open_create)


def person(service: Service, credentials: Credentials) -> Person:
    """The person who asks. Raises Refusal if none does."""
    found = service.people.find(permissions.require_person(credentials))
    if found and found.has_token(credentials.token):
        return found
    raise signed_out()


def change_person(service: Service, credentials: Credentials, edit: Callable[[Person], Person]) -> Person:
    def checked(person: Person) -> Person:
        # Against the very record that the write replaces, or a device could outlive its signing out.
        if not person.has_token(credentials.token):
            raise signed_out()
        return edit(person)

    return service.people.change(permissions.require_person(credentials), checked)


def require_still_signed_in(service: Service, credentials: Credentials) -> None:
    """For a request that has waited. Raises Refusal if its person has signed it out, or was deleted, meanwhile."""
    if credentials.person:
        person(service, credentials)


def read_signed_in(service: Service, credentials: Credentials, read: Callable[[], T]) -> T:
    """`read`, and then `require_still_signed_in`, in one round trip."""
    if not credentials.person:
        return read()
    result, found = service.people.find_after(credentials.person, read)
    if found and found.has_token(credentials.token):
        return result
    raise signed_out()


def require_room_for_game(service: Service, person_id: str) -> None:
    most, listed = service.settings.max_person_games, service.personal_games
    # Reading the list drops the games that have been deleted or given up.
    if listed.count(person_id) >= most and sum(1 for _ in listed.summaries(person_id)) >= most:
        raise Refusal(
            "too_many_games", say("A person may have {most:,} games. Delete one, or give up its seat.", most=most)
        )


def games_per_address(settings: Settings, is_local: bool) -> int | None:
    """The cap in force. Where there are keys, even a local caller without one is a stranger."""
    is_exempt = is_local and not settings.api_keys and settings.rate_limits != "on"
    return None if is_exempt else settings.max_address_games or None


def maker(service: Service, credentials: Credentials) -> int | None:
    """What a game is counted under if it has no owner. None if it has one, or if its address has no cap."""
    is_capped = not credentials.key_name and games_per_address(service.settings, credentials.is_local)
    return game_counts.maker_of(credentials.sender) if is_capped else None


def require_under_cap(service: Service, owner: str | None, maker: int | None, new_id: str) -> None:
    """Raises Refusal if the key or the address that would keep a new game has its most."""
    settings, whose = service.settings, owner or maker
    most = settings.max_key_games if owner else settings.max_address_games
    if whose is not None and most and game_counts.has_at_least(service.database, most, whose, new_id):
        of_key = say("The host's API key may keep {most:,} games. One must be deleted first.", most=most)
        of_address = say("The host's address may keep {most:,} games. One must be deleted first.", most=most)
        raise Refusal("too_many_games", of_key if owner else of_address)


def key_owner(service: Service, credentials: Credentials, required: bool = False) -> str | None:
    """The name of the caller's API key; None if the service has no keys. Raises Refusal for a wrong key."""
    if credentials.key_name or not service.settings.api_keys:
        return credentials.key_name
    if credentials.has_unknown_key:
        raise Refusal("unknown_key", say("That API key is not one of this service's."))
    if required:
        raise Refusal("key_required", say("Send an API key as `X-API-Key`."))
    return None


def require_key(service: Service, credentials: Credentials) -> str:
    """For what only an API key can do, even on a service that has none."""
    if name := key_owner(service, credentials, required=True):
        return name
    raise Refusal("key_required", say("This needs an API key, and the service has none. Set WIGHT_API_KEYS."))


def person_of_key(service: Service, credentials: Credentials, person_id: str) -> Person:
    """One of the people whom the caller's API key made."""
    owner, found = require_key(service, credentials), service.people.find(person_id)
    if found is None:
        raise no_such("person")
    if found.owner != owner:
        raise Refusal("not_your_person", say("This API key did not make that person."))
    return found


def listing_owner(service: Service, credentials: Credentials) -> str | None:
    """Checks that the caller may list games and batches, and says whose."""
    owner = key_owner(service, credentials, required=True)
    if owner is None and not credentials.is_local:
        message = say("This service has no API keys, so it lists its games and batches only to local callers.")
        raise Refusal("listing_closed", message)
    return owner


def spend(service: Service, credentials: Credentials, kind: RateKind) -> None:
    """Counts a request against the caller's rate. Raises Refusal when that is used up.

    The API does this for every route before it reads the request, so actions do not.
    """
    settings = service.settings
    # Where anyone may create games, creating one without a key is limited even for a local caller.
    is_open = kind == "creations" and settings.open_create and bool(settings.api_keys)
    is_stranger = is_open and key_owner(service, credentials) is None
    if rate := rate_in_force(settings, kind, credentials.is_local and not is_stranger):
        rates.spend(service.database, kind, credentials.sender, rate)


def rate_in_force(settings: Settings, kind: str, is_local: bool) -> int | None:
    return (getattr(settings, f"rate_{kind}") or None) if settings.rates_apply(is_local) else None


def spend_rated_lobby(service: Service, credentials: Credentials) -> None:
    """A result outlasts its game, so the cap on an address's games does not bound what results take."""
    if not credentials.key_name and (most := daily_rated_lobbies(service.settings, credentials.is_local)):
        rates.spend(service.database, "rated_lobbies", credentials.sender, most, is_daily=True)


def daily_rated_lobbies(settings: Settings, is_local: bool) -> int | None:
    return (settings.max_daily_rated_lobbies or None) if settings.rates_apply(is_local) else None


def idempotency(
    credentials: Credentials,
    request_key: RequestKey | None,
    content: Mapping[str, object] | bytes,
    *,
    api_key_suffices: bool = True,
) -> Idempotency | None:
    """Makes the key private to its sender, and ties it to the request's body or file.

    Strangers share addresses, so without a person's token or an API key, the key itself must be a secret.
    """
    if request_key is None:
        return None
    # A repeat may space or order its JSON differently.
    data = content if isinstance(content, bytes) else orjson.dumps(content, option=orjson.OPT_SORT_KEYS)
    request = digest(request_key.path, hashlib.sha256(data).hexdigest())
    person = [credentials.person] if credentials.person else []
    is_secret = person or (credentials.key_name and api_key_suffices) or looks_random(request_key.key)
    return Idempotency(digest(credentials.sender, *person, request_key.key), request, is_guessable=not is_secret)
