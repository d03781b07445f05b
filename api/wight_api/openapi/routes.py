"""Declaring a route: one decorator counts it, loads its input, serves it, and records it for the OpenAPI document."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, Literal, TypeVar

from flask import Blueprint, Response, request
from marshmallow import Schema

from wight_api.access import count, credentials, require_key_or_private_network
from wight_api.context import service
from wight_api.requests import load_body, load_query
from wight_engine.types import Json
from wight_service.actions.access import RateKind, key_owner

View = TypeVar("View", bound=Callable[..., Response])


@dataclass(frozen=True)
class Answer:
    """A successful answer. Its `schema` is a TypedDict, a request's schema, or a JSON Schema that holds some."""

    schema: type | Json | None = None
    content_type: str = "application/json"
    description: str | None = None
    headers: Json | None = None
    # A further type of content, which `Accept` may ask for.
    or_text: str | None = None
    # `Accept` may ask for the same bytes under this type. Generators of clients skip the types that they do not know.
    plain_type: str | None = None


@dataclass(frozen=True)
class Operation:
    """One method on one path, as it was declared."""

    method: str
    rule: str
    view: Callable[..., Response]
    body: Schema | None
    query: Schema | None
    answers: dict[int, Answer]
    refusals: frozenset[int]
    rate: RateKind | None
    needs_key: bool
    documentation: Json


class Routes(Blueprint):
    """A blueprint that remembers its operations. Its name is their tag in the document."""

    def __init__(self, name: str, description: str, url_prefix: str = "/v1") -> None:
        super().__init__(name, __name__, url_prefix=url_prefix)
        self.description = description
        self.operations: list[Operation] = []

    def operation(
        self,
        method: str,
        path: str,
        *,
        body: type[Schema] | None = None,
        query: type[Schema] | None = None,
        answers: Mapping[int, type | Json | None],
        refusals: Iterable[int] = (),
        rate: RateKind | Literal["by method"] | None = "by method",
        needs_key: bool = False,
        **documentation: Any,
    ) -> Callable[[View], View]:
        """Declares a route. The view is given the loaded `body` and `query` under those names.

        Each request is counted against `rate` before any of it is read: by default `reads` for a GET, and `commands`
        for other methods. None is for the few routes that must answer while Redis is away. With `needs_key`, a
        request without an API key is refused first, unless the service has none and the caller is on a private network.

        An answer is a type, None for no body, or a dict of the fields of `Answer`. A 304 among them also documents
        `If-None-Match` and `ETag`. `refusals` are the error statuses other than 403, 503 and those that follow from
        having a body, a query, a path parameter, a rate or `security`. Other arguments go into the OpenAPI operation as
        they are, and the view's docstring gives its summary and description.
        """
        implied = [403, 503, *([400, 413, 422] if body else []), *([422] if query else [])]
        implied += [404] if "<" in path else []
        implied += [401] if documentation.get("security") else []
        implied += [429] if rate else []
        if rate == "by method":
            rate = "reads" if method == "GET" else "commands"

        def declare(view: View) -> View:
            operation = Operation(
                method,
                f"{self.url_prefix}{path}",
                view,
                body() if body else None,
                query() if query else None,
                {
                    status: Answer(**each) if isinstance(each, dict) else Answer(each)
                    for status, each in answers.items()
                },
                frozenset({*implied, *refusals}),
                rate,
                needs_key,
                documentation,
            )
            self.operations.append(operation)
            self.add_url_rule(path, view_func=_counted_and_loaded(operation), methods=[method])
            return view

        return declare


def _counted_and_loaded(operation: Operation) -> Callable[..., Response]:
    view, body, query, rate = operation.view, operation.body, operation.query, operation.rate
    defaults, usual = query and query.load({}), operation.answers.get(200, Answer())

    @wraps(view)
    def serve(**arguments: Any) -> Response:
        served_by, environ = service(), request.environ
        if operation.needs_key:
            key_owner(served_by, credentials(), required=True)
            require_key_or_private_network()
        if rate:
            count(served_by, environ, rate)
        if body:
            arguments["body"] = load_body(environ, body, served_by.settings.max_body_bytes)
        if query:
            arguments["query"] = load_query(query) if environ.get("QUERY_STRING") else defaults
        response = view(**arguments)
        if (plain := usual.plain_type) and request.accept_mimetypes.best_match((usual.content_type, plain)) == plain:
            response.mimetype = plain
        return response

    return serve
