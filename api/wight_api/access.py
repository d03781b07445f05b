"""What a request's headers say about who sent it. The service decides what they may do."""

from wsgiref.types import WSGIEnvironment

from flask import request

from wight_api import cookies
from wight_api.context import service
from wight_api.origins import IS_LOCAL, is_from_private_network
from wight_api.requests import invalid
from wight_engine.wording import say
from wight_service.actions.access import RateKind, RequestKey, authenticate, spend
from wight_service.errors import Refusal
from wight_service.model.credentials import Credentials
from wight_service.outbox.fair_queue import current_owner
from wight_service.service import Service

CREDENTIALS = "wight.credentials"
MAX_IDEMPOTENCY_KEY = 255


def credentials() -> Credentials:
    """They are worked out once for a request, since a personal token takes a call to Redis."""
    environ = request.environ
    found: Credentials = environ.get(CREDENTIALS) or environ.setdefault(CREDENTIALS, credentials_in(service(), environ))
    return found


def count(service: Service, environ: WSGIEnvironment, rate: RateKind) -> None:
    """Counts the request against a rate. Raises Refusal."""
    if CREDENTIALS in environ:
        spend(service, environ[CREDENTIALS], rate)
    else:
        environ[CREDENTIALS] = credentials_in(service, environ, rate)


def credentials_in(service: Service, environ: WSGIEnvironment, rate: RateKind | None = None) -> Credentials:
    # Any other scheme than Bearer or the page's, such as a proxy's Basic, is not meant for us.
    scheme, _, value = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    token = value.strip() if scheme.lower() == "bearer" else None
    if scheme.lower() == cookies.SCHEME:
        token = cookies.token_in(environ)
    key, address = environ.get("HTTP_X_API_KEY"), environ.get("REMOTE_ADDR")
    found = authenticate(service, token, key, address, environ[IS_LOCAL], rate)
    current_owner.set(found.sender)  # of any work that the request causes
    return found


def require_key_or_private_network() -> None:
    """For what strangers on the internet may never do, even where the service has no keys. Raises Refusal."""
    if not credentials().key_name and not is_from_private_network(request.environ, service().settings):
        raise Refusal(
            "private_network_only",
            say(
                "From the internet, or through a proxy that WIGHT_TRUSTED_PROXIES does not count, this needs one of "
                "the service's WIGHT_API_KEYS."
            ),
        )


def request_key() -> RequestKey | None:
    """The Idempotency-Key. Raises Refusal if it is empty or too long."""
    key = request.headers.get("Idempotency-Key")
    if key is None:
        return None
    if not 0 < len(key) <= MAX_IDEMPOTENCY_KEY:
        raise invalid({"Idempotency-Key": [say("Must have 1 to {most} characters.", most=MAX_IDEMPOTENCY_KEY)]})
    return RequestKey(key, request.path)
