"""Every error becomes a problem, as in RFC 9457."""

import logging
from http import HTTPStatus
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from wight.files import GameFileError
from wight.languages import ENGLISH, translated
from wight_api import language
from wight_api.context import service
from wight_engine import IllegalCommand, InvalidSetup
from wight_engine.wording import params_of, say
from wight_schemas.problems import PROBLEMS
from wight_service import metrics
from wight_service.errors import Problem, Unavailable
from wight_service.store.server.outages import REDIS_ERRORS, cause

# Where in the WSGI environment the code in front of Flask leaves an error, so that it is answered like any other.
EARLY_ERROR = "wight.early_error"

TITLES = {
    400: say("Bad Request"),
    401: say("Unauthorized"),
    403: say("Forbidden"),
    404: say("Not Found"),
    405: say("Method Not Allowed"),
    409: say("Conflict"),
    410: say("Gone"),
    413: say("Request Entity Too Large"),
    422: say("Unprocessable Entity"),
    429: say("Too Many Requests"),
    500: say("Internal Server Error"),
    503: say("Service Unavailable"),
}

logger = logging.getLogger(__name__)


def problem(code: str, detail: str, retry_after: int = 1, **details: Any) -> Response:
    status = HTTPStatus(PROBLEMS[code][0])
    said = translated(detail, language.current.get())
    body = {"type": "about:blank", "title": TITLES[status], "status": status.value, "code": code}
    body |= {"detail": _encodable(said), "params": _encodable(params_of(detail)), **details}
    response = Response(language.dumps(body), status, content_type="application/problem+json")
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        response.headers["Retry-After"] = str(retry_after)
    if status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = 'Bearer realm="wight"'
    metrics.REFUSALS.labels(code).inc()
    request.environ["wight.problem"] = code
    return response


def _encodable(value: Any) -> Any:
    """A problem may quote a file's lone surrogate, or a number that is too large for JSON."""
    if isinstance(value, dict):
        return {key: _encodable(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_encodable, value))
    if value is None or isinstance(value, float) or (isinstance(value, int) and abs(value) < 2**63):
        return value
    text = translated(value, language.current.get()) if isinstance(value, str) else str(value)
    return text.encode(errors="backslashreplace").decode()


def answer_errors(app: Flask) -> None:
    app.before_request(_raise_early_error)
    app.register_error_handler(Problem, _from_service)
    for refusal in (IllegalCommand, InvalidSetup, GameFileError):
        app.register_error_handler(refusal, _from_rules)
    for outage in REDIS_ERRORS:
        app.register_error_handler(outage, _from_redis)
    app.register_error_handler(HTTPException, _from_flask)
    app.register_error_handler(Exception, _from_fault)


def _raise_early_error() -> None:
    if EARLY_ERROR in request.environ:
        raise request.environ.pop(EARLY_ERROR)


def _from_service(error: Problem) -> Response:
    if request.method == "DELETE" and error.code in ("not_found", "unknown_token"):
        # A client that sends a deletion again takes this for success, so a failover must not undo the first.
        try:
            service().database.await_replicas()
        except Unavailable as failure:
            error = failure
        except REDIS_ERRORS as failure:
            return _from_redis(failure)
    return problem(error.code, error.message, **error.details)


def _from_rules(error: IllegalCommand | InvalidSetup | GameFileError) -> Response:
    return problem(error.code, error.message)


def _from_redis(error: Exception) -> Response:
    logger.warning("Redis failed: %r", error)
    return problem(
        "store_unavailable", say("{cause}, so the outcome is unknown. Send the request again.", cause=cause(error))
    )


def _from_flask(error: HTTPException) -> Response:
    if isinstance(error, NotFound):
        return problem("not_found", say("There is nothing at this address. /docs lists the routes."))
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = problem("method_not_allowed", say("This route takes {allowed}.", allowed=allowed))
        response.headers["Allow"] = allowed
        return response
    if (error.code or 500) < 500:
        return problem("unreadable_request", _werkzeugs(error))
    return _from_fault(error)


def _werkzeugs(error: HTTPException) -> str:
    """It has many descriptions, in English only, for requests that no library would send."""
    if language.current.get() == ENGLISH:
        return error.description or error.name
    return say("The request is not well-formed HTTP.")


def _from_fault(error: Exception) -> Response:
    logger.error("A request failed.", exc_info=error)
    return problem(
        "internal_error", say("Something went wrong here. The log has it, under this answer's X-Request-ID.")
    )
