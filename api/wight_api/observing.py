"""What every request gets: an id, a measured time, a line in the log, and the headers that all answers share."""

import logging
import os
import re
import time
from functools import cache

from flask import Flask, Response, request
from prometheus_client import Histogram

from wight_service import logs, metrics

GIVEN_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
SLOW_SECONDS = 1.0

logger = logging.getLogger("api.request")


def observe_requests(app: Flask) -> None:
    app.before_request(_begin)
    app.after_request(_end)


def _begin() -> None:
    environ = request.environ
    given = environ.get("HTTP_X_REQUEST_ID")
    logs.request_id.set(given if given and GIVEN_ID.fullmatch(given) else os.urandom(8).hex())
    environ["wight.started"] = time.perf_counter()


def _end(response: Response) -> Response:
    environ, rule, status = request.environ, request.url_rule, response.status_code
    seconds = time.perf_counter() - environ["wight.started"]
    method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in METHODS else "other"
    # The pattern and never the path: whoever knows a game's id can read the game.
    route = _template(rule.rule) if rule else "none"
    is_long_poll = "wait=" in environ.get("QUERY_STRING", "") and rule is not None
    _seconds_of(method, f"{route}?wait" if is_long_poll else route, status).observe(seconds)

    level = logging.INFO if status >= 400 or (seconds > SLOW_SECONDS and not is_long_poll) else logging.DEBUG
    if logger.isEnabledFor(level):
        facts = {"status": status, "code": environ.get("wight.problem"), "seconds": round(seconds, 4)}
        logger.log(level, "%s %s", method, route, extra=facts)

    headers = response.headers
    headers.add("X-Request-ID", logs.request_id.get())
    headers.add("X-Content-Type-Options", "nosniff")
    if "Cache-Control" not in headers:
        headers.add("Cache-Control", "no-store")
    return response


@cache
def _seconds_of(method: str, route: str, status: int) -> Histogram:
    return metrics.REQUEST_SECONDS.labels(method, route, str(status))


@cache
def _template(rule: str) -> str:
    return re.sub(r"<(?:[^:>]+:)?([^>]+)>", r"{\1}", rule)
