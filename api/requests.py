"""Reading a request: its body within the limit, and its shape."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NoReturn

import orjson
from flask import Request, request
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from api.context import store
from store import Refusal

FAULTS_NAMED = 10
LONGEST_FIELD = 80


def read_body(limit: int, code: str = "body_too_large") -> bytes:
    """Raises Refusal as soon as the body is known to be over the limit, with or without a Content-Length."""
    body = b""
    try:
        if (request.content_length or 0) <= limit:
            while len(body) <= limit and (more := request.stream.read(limit + 1 - len(body))):
                body += more
            if len(body) <= limit:
                return body
    except OSError as error:  # gunicorn's errors for broken chunks
        raise Refusal("unreadable_request", "The body is cut off, or its chunks are malformed.") from error
    raise Refusal(code, f"The body may have {limit:,} bytes at most.")


class Parser(FlaskParser):
    """Takes a body as JSON whatever its Content-Type says, and turns every fault into a Refusal."""

    def load_json(self, req: Request, schema: Schema) -> Any:
        body = read_body(store().settings.max_body_bytes)
        req.environ["wight.body"] = body
        try:
            return orjson.loads(body.removeprefix(b"\xef\xbb\xbf")) if body else {}
        except orjson.JSONDecodeError as error:
            raise Refusal("unreadable_request", f"The body is not JSON: {error}.") from error

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        if not req.query_string:
            return {}
        given = {name: values for name, values in req.args.lists() if name in schema.fields}
        if "options" in given:  # a list, which may be written either way
            given["options"] = [",".join(given["options"])]
        if repeated := [name for name, values in given.items() if len(values) > 1]:
            raise ValidationError({name: ["Given more than once."] for name in repeated})
        return {name: values[0] for name, values in given.items()}

    def handle_error(self, error: ValidationError, req: Request, schema: Schema, **_: Any) -> NoReturn:
        (messages,) = error.messages_dict.values()  # webargs files them under the location
        faults = dict(islice(_flatten(messages, ""), FAULTS_NAMED))
        detail = " ".join(f"{field}: {' '.join(reasons)}" for field, reasons in faults.items())
        raise Refusal("invalid_request", detail, errors=faults)


def _flatten(messages: Any, path: str) -> Iterator[tuple[str, list[str]]]:
    """Each fault under a path such as `command.routes.0.train`."""
    if not isinstance(messages, Mapping):
        yield path or "body", [str(message) for message in messages]
        return
    for key, inner in messages.items():
        step = "" if key == "_schema" else str(key)[:LONGEST_FIELD] or '""'
        yield from _flatten(inner, ".".join(part for part in (path, step) if part))
