"""What every request gets: an id, a language, pauses, a measured time, a line in the log, and the common headers."""

import logging
import os
import re
import time
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request
from prometheus_client import Histogram

from wight_api import language
from wight_api.scheduling.pacing import Pacer
from wight_service import logs, metrics, pauses

GIVEN_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
SLOW_SECONDS = 1.0
# Without `Origin`, a browser would keep an answer that has no CORS headers, and use it for a request that needs them.
VARY = ("Vary", "Accept, Accept-Encoding, Accept-Language, Authorization, Origin, X-API-Key")

logger = logging.getLogger("api.request")


class Observed:
    """Wraps Flask itself. Plain WSGI, because Flask's hooks and header objects would cost several times as much."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        given = environ.get("HTTP_X_REQUEST_ID")
        request_id = given if given and GIVEN_ID.fullmatch(given) else os.urandom(8).hex()
        logs.request_id.set(request_id)
        pauses.pacer_factory.set(Pacer)
        language.current.set(spoken := language.language_of(environ))
        started = time.perf_counter()

        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Callable[[bytes], object]:
            _record(environ, int(status[:3]), time.perf_counter() - started)
            shared = [("X-Request-ID", request_id), ("X-Content-Type-Options", "nosniff"), VARY]
            if environ["PATH_INFO"].startswith("/v1/") or "wight.problem" in environ:
                shared.append(("Content-Language", spoken))
            if "Cache-Control" not in dict(headers):
                shared.append(("Cache-Control", "no-store"))
            return start_response(status, headers + shared, *error)

        return self._app(environ, start)


def _record(environ: WSGIEnvironment, status: int, seconds: float) -> None:
    rule = request.url_rule and request.url_rule.rule
    method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in METHODS else "other"
    # The pattern and never the path: whoever knows a game's id can read the game.
    route = _template(rule) if rule else "none"
    is_long_poll = "wait=" in environ.get("QUERY_STRING", "") and rule is not None
    _seconds_of(method, f"{route}?wait" if is_long_poll else route, status).observe(seconds)

    level = logging.INFO if status >= 400 or (seconds > SLOW_SECONDS and not is_long_poll) else logging.DEBUG
    if logger.isEnabledFor(level):
        facts = {"status": status, "code": environ.get("wight.problem"), "seconds": round(seconds, 4)}
        logger.log(level, "%s %s", method, route, extra=facts)


@cache
def _seconds_of(method: str, route: str, status: int) -> Histogram:
    return metrics.REQUEST_SECONDS.labels(method, route, str(status))


@cache
def _template(rule: str) -> str:
    return re.sub(r"<(?:[^:>]+:)?([^>]+)>", r"{\1}", rule)
