"""Every error becomes a problem, as in RFC 9457."""

import logging
from http import HTTPStatus
from typing import Any

import orjson
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from wight.files import GameFileError
from wight_api.context import service
from wight_engine import IllegalCommand, InvalidSetup
from wight_schemas.problems import PROBLEMS
from wight_service import metrics
from wight_service.errors import Problem, Unavailable
from wight_service.store.server.outages import REDIS_ERRORS, cause

# Where in the WSGI environment the code in front of Flask leaves an error, so that it is answered like any other.
EARLY_ERROR = "wight.early_error"

logger = logging.getLogger(__name__)


def problem(code: str, detail: str, retry_after: int = 1, **details: Any) -> Response:
    status = HTTPStatus(PROBLEMS[code][0])
    detail = detail.encode(errors="backslashreplace").decode()  # it may quote a file's lone surrogate
    body = {"type": "about:blank", "title": status.phrase, "status": status, "code": code, "detail": detail, **details}
    response = Response(orjson.dumps(body), status, content_type="application/problem+json")
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        response.headers["Retry-After"] = str(retry_after)
    if status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = 'Bearer realm="wight"'
    metrics.REFUSALS.labels(code).inc()
    request.environ["wight.problem"] = code
    return response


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
    return problem("store_unavailable", f"{cause(error)}, so the outcome is unknown. Send the request again.")


def _from_flask(error: HTTPException) -> Response:
    if isinstance(error, NotFound):
        return problem("not_found", "There is nothing at this address. /docs lists the routes.")
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = problem("method_not_allowed", f"This route takes {allowed}.")
        response.headers["Allow"] = allowed
        return response
    if (error.code or 500) < 500:
        return problem("unreadable_request", error.description or error.name)
    return _from_fault(error)


def _from_fault(error: Exception) -> Response:
    logger.error("A request failed.", exc_info=error)
    return problem("internal_error", "Something went wrong here. The log has it, under this answer's X-Request-ID.")
