"""Where a request comes from: which web pages may change anything, and which callers count as local.

A browser lets any page send a plain POST to any server that it can reach. And a page whose own name is pointed at this
server, which is called DNS rebinding, can read the answers too.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from wight_api.problems import EARLY_ERROR
from wight_engine.wording import say
from wight_service.errors import Refusal
from wight_service.settings import Settings

# Where in the WSGI environment a request is marked as local.
IS_LOCAL = "wight.is_local"
READS = frozenset({"GET", "HEAD", "OPTIONS"})
PROXY_HEADERS = frozenset(
    f"HTTP_{name}"
    for name in ("FORWARDED", "VIA", "X_FORWARDED_FOR", "X_FORWARDED_HOST", "X_FORWARDED_PROTO", "X_REAL_IP")
)
# No stranger can register a name that ends so.
PRIVATE_DOMAINS = (".localhost", ".local", ".localdomain", ".lan", ".home", ".home.arpa", ".internal")
FOREIGN_HOST = say("This service does not know that it has this name. If it does, put its address in WIGHT_PUBLIC_URL.")
FOREIGN_ORIGIN = say(
    "This page may not change anything here. Put its origin in WIGHT_CORS_ORIGINS or, if it is the "
    "service's own page, in WIGHT_PUBLIC_URL."
)


class OriginCheck:
    def __init__(self, app: WSGIApplication, settings: Settings) -> None:
        self._app, self._on_loopback, self._has_keys = app, settings.on_loopback, bool(settings.api_keys)
        self._frontends = {origin.lower() for origin in settings.cors_origins}
        self._public = {"/".join(settings.public_url.lower().split("/")[:3])}
        self._names = set(map(_name_in, {settings.host, *self._frontends, *self._public}))

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        name, origin = _name_in(environ.get("HTTP_HOST", "")), environ.get("HTTP_ORIGIN", "").lower()
        is_direct = self._on_loopback and _is_loopback(environ.get("REMOTE_ADDR", "")) and not _is_forwarded(environ)
        is_allowed = self._is_allowed(origin, environ)
        if is_direct and not self._is_ours(name):
            environ[EARLY_ERROR] = Refusal("foreign_host", FOREIGN_HOST)
        elif not is_allowed and environ["REQUEST_METHOD"] not in READS:
            environ[EARLY_ERROR] = Refusal("foreign_origin", FOREIGN_ORIGIN)
        # `*` lets every page in, but as a stranger.
        is_trusted = not origin or origin in self._frontends or _is_loopback(_name_in(origin))
        environ[IS_LOCAL] = is_direct and _is_loopback(name) and is_allowed and is_trusted
        return self._app(environ, start_response)

    def _is_allowed(self, origin: str, environ: WSGIEnvironment) -> bool:
        """Whether the request comes from the service's own page, from one that the operator allows, or from none."""
        if origin and (origin in self._frontends or origin in self._public or "*" in self._frontends):
            return True
        # A certificate shows that the name is ours. And where there are keys, to reach the service gives no power.
        may_be_rebound = origin.startswith("http:") and not self._has_keys and not self._is_ours(_name_in(origin))
        return _is_same_origin(origin, environ) and not may_be_rebound

    def _is_ours(self, name: str) -> bool:
        return name in self._names or "." not in name or name.endswith(PRIVATE_DOMAINS) or bool(_address(name))


def is_from_private_network(environ: WSGIEnvironment, settings: Settings) -> bool:
    """Behind a proxy that is not trusted, nothing is known of the caller's address."""
    given = environ.get("REMOTE_ADDR", "")
    address = _address(given) or _address(_name_in(given))
    return bool(address and not address.is_global and (settings.trusted_proxies or not _is_forwarded(environ)))


def _is_same_origin(origin: str, environ: WSGIEnvironment) -> bool:
    """Browsers say so themselves, but only over HTTPS and on loopback. Other programs send neither header."""
    if site := environ.get("HTTP_SEC_FETCH_SITE"):
        return site in ("same-origin", "none")
    hosts = (environ[header].lower() for header in ("HTTP_HOST", "HTTP_X_FORWARDED_HOST") if header in environ)
    return not origin or origin.partition("://")[2] in hosts


def _is_forwarded(environ: WSGIEnvironment) -> bool:
    """With its defaults nginx adds no header, but it speaks HTTP/1.0."""
    return environ.get("SERVER_PROTOCOL") == "HTTP/1.0" or any(map(environ.__contains__, PROXY_HEADERS))


@lru_cache(maxsize=256)
def _name_in(host_or_origin: str) -> str:
    """Without scheme, port or brackets."""
    return re.sub(r"^\w+://|\.?(:[0-9]*)?$", "", host_or_origin.lower()).strip("[]")


@lru_cache(maxsize=256)
def _is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else f".{name}".endswith(".localhost")


@lru_cache(maxsize=256)
def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None
