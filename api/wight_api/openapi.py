"""Routes that document themselves, and the OpenAPI document that they add up to."""

from collections.abc import Callable, Iterable
from functools import cache, wraps
from http import HTTPStatus
from typing import Any, TypeVar

import orjson
from flask import Flask, Response, request
from flask_smorest import Api, Blueprint
from marshmallow import Schema
from webargs.fields import DelimitedList
from werkzeug.routing import BaseConverter, IntegerConverter

from wight_api.access import MAX_IDEMPOTENCY_KEY
from wight_api.answers import RELEASE
from wight_api.requests import load_body, load_query
from wight_schemas.common import BotName
from wight_schemas.game import register
from wight_schemas.games import MAX_PLAYERS
from wight_schemas.problems import PROBLEMS, ProblemSchema
from wight_service.actions import bots
from wight_service.store.keys import ID_PATTERN

View = TypeVar("View", bound=Callable[..., Any])

TOKEN: list[dict[str, list[str]]] = [{"token": []}]
KEY: list[dict[str, list[str]]] = [{"key": []}]
ANYONE: list[dict[str, list[str]]] = [{}]
LOCATION = {"Location": {"description": "Where to read it.", "schema": {"type": "string"}}}
IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Random, and as secret as a token. For 24 hours, a repeat gives the same resource.",
    "schema": {"type": "string", "minLength": 1, "maxLength": MAX_IDEMPOTENCY_KEY},
}
ABOUT = """A server for the board game 1860. Create a game, read its `legal` offers, and send one back as a command
with the `version` that it was decided on. Errors are `application/problem+json`, with a stable `code`."""


class IdConverter(BaseConverter):
    regex = ID_PATTERN


class SeatConverter(IntegerConverter):
    """Werkzeug's own `max` would answer 405 for a larger number, on a path with several methods."""

    regex = f"[0-{MAX_PLAYERS - 1}]"


CONVERTERS = {"id": IdConverter, "seat": SeatConverter}


class Routes(Blueprint):  # type: ignore[misc]
    """A flask-smorest blueprint whose decorators only document: their wrappers would cost more than a move does."""

    def __init__(self, name: str, description: str, url_prefix: str = "/v1") -> None:
        super().__init__(name, __name__, url_prefix=url_prefix, description=description)

    def operation(
        self,
        method: str,
        path: str,
        *,
        body: Any = None,
        query: Any = None,
        answers: dict[int, Any],
        refusals: Iterable[int] = (),
        **documentation: Any,
    ) -> Callable[[View], View]:
        """Declares a route. The view is given the loaded `body` and `query` under those names.

        An answer is a schema, None for no body, or the keyword arguments of flask-smorest's `response`. The
        refusals that follow from the route's shape need no mention.
        """
        implied = [503, *([400, 413, 422] if body else []), *([422] if query else []), *([404] if "<" in path else [])]
        implied += [401] if documentation.get("security") else []

        def declare(view: View) -> View:
            responses = {status: HTTPStatus(status).name for status in sorted({*implied, *refusals})}
            documented = self.doc(operationId=view.__name__, responses=responses, **documentation)(view)
            for status, given in answers.items():
                options = given if isinstance(given, dict) else {"schema": given}
                documented = self.response(status, **options)(documented)
            for schema, location in ((query, "query"), (body, "json")):
                documented = self.arguments(schema, location=location)(documented) if schema else documented
            self.route(path, methods=[method])(wraps(documented)(_loading(view, body and body(), query and query())))
            return view

        return declare


def _loading(view: Callable[..., Response], body: Schema | None, query: Schema | None) -> Callable[..., Response]:
    defaults = query and query.load({})

    def serve(**arguments: Any) -> Response:
        if body:
            arguments["body"] = load_body(body)
        if query:
            arguments["query"] = load_query(query) if request.query_string else defaults
        return view(**arguments)

    return serve


class _Api(Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None

    def _register_responses(self) -> None:
        for status in sorted({status for status, _ in PROBLEMS.values()}):
            codes = ", ".join(f"`{code}`" for code, (own, _) in PROBLEMS.items() if own == status)
            response = {
                "description": f"One of {codes}.",
                "content": {"application/problem+json": {"schema": ProblemSchema}},
            }
            if status in (429, 503):
                response["headers"] = {
                    "Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}
                }
            self.spec.components.response(HTTPStatus(status).name, response, lazy=True)


def _list_bots(converter: Any, field: Any, **_: Any) -> dict[str, list[str | None]]:
    if not isinstance(field, BotName):
        return {}
    return {"enum": [*bots.installed(), *([None] if field.allow_none else [])]}


def _allow_empty_lists(converter: Any, field: Any, **_: Any) -> dict[str, bool]:
    """A list of nothing is written `?options=`."""
    return {"allowEmptyValue": True} if isinstance(field, DelimitedList) else {}


@cache
def document(*blueprints: Routes) -> bytes:
    """The OpenAPI document of these routes. flask-smorest gets an application of its own to make it in."""
    app = Flask(__name__)
    app.url_map.converters.update(CONVERTERS)
    options = {"title": "wight", "version": RELEASE, "openapi_version": "3.1.0", "info": {"description": ABOUT}}
    api = _Api(app, spec_kwargs=options)
    register(api.spec)
    api.ma_plugin.converter.add_attribute_function(_list_bots)
    api.ma_plugin.converter.add_parameter_attribute_function(_allow_empty_lists)
    api.register_converter(IdConverter, lambda _: {"type": "string", "pattern": f"^{ID_PATTERN}$"})
    api.register_converter(SeatConverter, lambda _: {"type": "integer", "minimum": 0, "maximum": MAX_PLAYERS - 1})
    api.spec.components.security_scheme(
        "token", {"type": "http", "scheme": "bearer", "description": "A seat's or the host's."}
    )
    api.spec.components.security_scheme("key", {"type": "apiKey", "in": "header", "name": "X-API-Key"})
    for routes in blueprints:
        api.register_blueprint(routes)
    return orjson.dumps(api.spec.to_dict(), option=orjson.OPT_NON_STR_KEYS)
