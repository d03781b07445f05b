"""Answers that follow from a game's log up to one entry, so that a client may keep them."""

import zlib
from collections.abc import Callable

from flask import Response, request

from wight_api import language
from wight_api.answers import RELEASE, is_held
from wight_api.context import service
from wight_engine.types import Json
from wight_service.actions import history

# Never `public`: a shared cache would go on showing a game after it was deleted.
ASK_AGAIN = "private, no-cache"
KEEP = "private, max-age=86400, immutable"


def of_version(game_id: str, query: Json, build: Callable[[int], Response], *, shows_ending: bool = False) -> Response:
    """What `build` makes of the query's `version`, or of the latest. Raises Refusal.

    A failover or a restore can give a version to another entry, so only an address with the stamp never changes.
    An answer that `shows_ending` also changes when the host ends the game at that version.
    """
    version, stamp = history.identify(service(), game_id, query.get("version"), query.get("stamp"))
    is_fixed = "version" in query and "stamp" in query
    if shows_ending and (status := history.status_if_latest(service(), game_id, version)):
        stamp, is_fixed = f"{stamp}-{status}", is_fixed and status != "active"
    return conditional(f"{version}-{stamp}", lambda: build(version), KEEP if is_fixed else ASK_AGAIN)


def shared(body: bytes) -> Response:
    """JSON that is no game's secret, under a tag that is made from itself."""
    response = Response(body, content_type="application/json")
    response.cache_control.no_cache = True
    response.add_etag()
    response.make_conditional(request)
    return response


def conditional(state: str, build: Callable[[], Response], cache_control: str = ASK_AGAIN) -> Response:
    """A 304 without calling `build`, if the client has this address's answer for this `state`."""
    variant = zlib.crc32(f"{RELEASE} {language.current.get()} {request.full_path}".encode())
    tag = f'"{state}-{variant:08x}"'
    response = Response(status=304) if is_held(tag, request.headers.get("If-None-Match", "")) else build()
    response.headers.update({"ETag": tag, "Cache-Control": cache_control})
    return response
