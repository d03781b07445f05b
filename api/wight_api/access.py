"""Who is calling, and how often they may."""

import hashlib
import hmac
import ipaddress
from typing import Literal

import orjson
from flask import request

from wight_api.context import service
from wight_api.requests import invalid
from wight_engine.types import Json
from wight_service.actions import access
from wight_service.errors import Refusal
from wight_service.model.credentials import Credentials
from wight_service.model.records import HOST, Caller, Record
from wight_service.store import rates
from wight_service.store.idempotency import Idempotency
from wight_service.store.keys import digest

MAX_IDEMPOTENCY_KEY = 255


def token() -> str | None:
    """The bearer token. Any other scheme, such as a proxy's Basic, is not meant for us."""
    scheme, _, value = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return str(value.strip()) if scheme.lower() == "bearer" else None


def credentials() -> Credentials:
    return access.authenticate(service(), token(), request.environ.get("HTTP_X_API_KEY"), request.remote_addr)


def request_key() -> access.RequestKey | None:
    key = request.headers.get("Idempotency-Key")
    if key is None:
        return None
    if not 0 < len(key) <= MAX_IDEMPOTENCY_KEY:
        raise invalid({"Idempotency-Key": [f"Must have 1 to {MAX_IDEMPOTENCY_KEY} characters."]})
    return access.RequestKey(key, request.path)


def reader(record: Record) -> Caller | None:
    """Who reads, if they gave a token. Raises Refusal for a wrong one."""
    given = token()
    return None if given is None else record.identify(given)


def require_host(record: Record) -> None:
    if record.identify(token()) != HOST:
        raise Refusal("host_only", "Only the host's token may do this.")


def key_owner(required: bool = False) -> str | None:
    """The name of the caller's API key; None if the service has no keys. Raises Refusal for a wrong key."""
    if (owner := _key_name()) or not service().settings.api_keys:
        return owner
    if "HTTP_X_API_KEY" in request.environ:
        raise Refusal("unknown_key", "That API key is not one of this service's.")
    if required:
        raise Refusal("key_required", "Send an API key as `X-API-Key`.")
    return None


def _key_name() -> str | None:
    given = request.environ.get("HTTP_X_API_KEY", "").encode()
    keys = service().settings.api_keys
    return next((name for name, secret in keys if hmac.compare_digest(secret.encode(), given)), None)


def game_creator() -> str | None:
    """The owner of a game that this request may create. Raises Refusal."""
    owner = key_owner(required=not service().settings.open_create)
    spend("creations")
    return owner


def spend(kind: Literal["creations", "commands", "jobs"]) -> None:
    """Counts this request against the caller's rate. Raises Refusal when that is used up."""
    settings = service().settings
    # Anyone may create games, so that much is limited even on loopback.
    is_stranger = kind == "creations" and settings.open_create and settings.api_keys and key_owner() is None
    if rate := rate_in_force(kind, bool(is_stranger)):
        rates.spend(service().database, kind, _caller(), rate)


def rate_in_force(kind: str, is_stranger: bool = False) -> int | None:
    settings = service().settings
    applies = settings.rates_apply or (is_stranger and settings.rate_limits == "auto")
    return (getattr(settings, f"rate_{kind}") or None) if applies else None


def idempotency(content: Json | bytes) -> Idempotency | None:
    """The request's Idempotency-Key, which is private to its caller, tied to the loaded body or the file."""
    key = request.headers.get("Idempotency-Key")
    if key is None:
        return None
    if not 0 < len(key) <= MAX_IDEMPOTENCY_KEY:
        raise invalid({"Idempotency-Key": [f"Must have 1 to {MAX_IDEMPOTENCY_KEY} characters."]})
    # A repeat may space or order its JSON differently.
    data = content if isinstance(content, bytes) else orjson.dumps(content, option=orjson.OPT_SORT_KEYS)
    return Idempotency(digest(_caller(), key), digest(request.path, hashlib.sha256(data).hexdigest()))


def _caller() -> str:
    """An API key's name, or else an address. One subscriber has a whole /64 of IPv6."""
    if owner := _key_name():  # a wrong key is no reason to stop a game that needs none
        return f"key {owner}"
    try:
        address = ipaddress.ip_address(request.remote_addr or "")
    except ValueError:
        return "unknown address"
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)
