"""Making the OpenAPI document from the declared routes. apispec describes the requests."""

import re
from functools import cache, partial
from http import HTTPStatus
from inspect import getdoc
from typing import Any, is_typeddict

import orjson
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema

from wight import types
from wight_api.answers import RELEASE
from wight_api.openapi.converters import CONVERTERS
from wight_api.openapi.fields import add_commands, describe_our_fields
from wight_api.openapi.headers import ETAG, IF_NONE_MATCH, RETRY_AFTER, SECURITY_SCHEMES
from wight_api.openapi.names import name_of
from wight_api.openapi.routes import Answer, Operation, Routes
from wight_api.openapi.typed_dicts import schemas_of
from wight_engine.types import Json
from wight_schemas.problems import PROBLEMS

ABOUT = """A server for the board game 1860. Create a game, read its `legal` offers, and send one back as a command
with the `version` that it was decided on. Errors are `application/problem+json`, with a stable `code`.
Every sentence is in the language that `Accept-Language` or `?lang=` asks for, or else in English."""
PATH_PARAMETER = re.compile(r"<(\w+):(\w+)>")
# Generated clients use these names, so they must not follow Python 3.13, which renamed two statuses.
STATUS_NAMES = {413: "REQUEST_ENTITY_TOO_LARGE", 422: "UNPROCESSABLE_ENTITY"}


@cache
def document(*blueprints: Routes) -> bytes:
    """The OpenAPI document of these routes, as JSON."""
    plugin = MarshmallowPlugin()
    # The empty `security` says that a route needs no credentials unless it names some.
    spec = APISpec(
        "wight", RELEASE, "3.1.0", [plugin], info={"description": ABOUT}, servers=[{"url": "/"}], security=[]
    )
    converter = plugin.converter
    assert converter is not None
    describe_our_fields(converter)
    add_commands(spec, converter)
    answers: set[type] = set()
    resolved = partial(_with_references, converter=converter, answers=answers)
    for name, scheme in SECURITY_SCHEMES.items():
        spec.components.security_scheme(name, scheme)
    for status in sorted({status for status, _ in PROBLEMS.values()}):
        spec.components.response(_status_name(status), resolved(_refusal(status)), lazy=True)
    for routes in blueprints:
        spec.tag({"name": routes.name, "description": routes.description})
        for operation in routes.operations:
            described = resolved({"tags": [routes.name], **_operation(operation, converter)})
            spec.path(
                PATH_PARAMETER.sub(r"{\2}", operation.rule),
                operations={operation.method.lower(): described},
                parameters=_path_parameters(operation.rule),
            )
    for name, schema in schemas_of(answers).items():
        if name not in spec.components.schemas:  # what is also a request has that schema, which knows its limits
            spec.components.schema(name, schema)
    return orjson.dumps(spec.to_dict())


def _path_parameters(rule: str) -> list[Json]:
    return [
        {"name": name, "in": "path", "required": True, "schema": CONVERTERS[kind].schema}
        for kind, name in PATH_PARAMETER.findall(rule)
    ]


def _operation(operation: Operation, converter: OpenAPIConverter) -> Json:
    summary, _, description = (getdoc(operation.view) or "").partition("\n\n")
    is_conditional = HTTPStatus.NOT_MODIFIED in operation.answers
    answers = {str(status): _answer(status, answer, is_conditional) for status, answer in operation.answers.items()}
    refusals = {str(status): _status_name(status) for status in sorted(operation.refusals)}
    described = {
        "operationId": operation.view.__name__,
        "summary": summary,
        "description": description,
        "requestBody": operation.body and _request_body(operation.body),
        **operation.documentation,
        "parameters": [
            *(converter.schema2parameters(operation.query, location="query") if operation.query else []),
            *operation.documentation.get("parameters", []),
            *([IF_NONE_MATCH] if is_conditional else []),
        ],
        "responses": answers | refusals,
    }
    return _without_empty(described)


def _request_body(schema: Schema) -> Json:
    """No body is read as `{}`, so one is required only if one of its fields is."""
    is_required = any(field.required for field in schema.fields.values())
    return {"required": is_required, "content": {"application/json": {"schema": type(schema)}}}


def _answer(status: int, answer: Answer, has_etag: bool) -> Json:
    content = {media: {"schema": answer.schema} for media in (answer.content_type, answer.plain_type) if media}
    content |= {answer.or_text: {"schema": {"type": "string"}}} if answer.or_text else {}
    described = {
        "description": answer.description or HTTPStatus(status).phrase,
        "headers": (answer.headers or {}) | (ETAG if has_etag else {}),
        "content": answer.schema and content,
    }
    return _without_empty(described)


def _refusal(status: int) -> Json:
    codes = ", ".join(f"`{code}`" for code, (own, _) in PROBLEMS.items() if own == status)
    described = {
        "description": f"One of {codes}.",
        "headers": RETRY_AFTER if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE) else None,
        "content": {"application/problem+json": {"schema": types.Problem}},
    }
    return _without_empty(described)


def _status_name(status: int) -> str:
    return STATUS_NAMES.get(status, HTTPStatus(status).name)


def _without_empty(described: Json) -> Json:
    return {key: value for key, value in described.items() if value}


def _with_references(part: Any, converter: OpenAPIConverter, answers: set[type]) -> Any:
    """A copy in which each schema or TypedDict, however deep, is a reference. The TypedDicts are added to `answers`."""
    if isinstance(part, dict):
        return {key: _with_references(value, converter, answers) for key, value in part.items()}
    if isinstance(part, list):
        return [_with_references(item, converter, answers) for item in part]
    if is_typeddict(part):
        answers.add(part)
        return {"$ref": f"#/components/schemas/{name_of(part)}"}
    return converter.resolve_nested_schema(part) if isinstance(part, type) else part
