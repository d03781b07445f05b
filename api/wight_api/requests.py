"""Reading a request: its body within the limit, and its shape."""

from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from io import BytesIO
from itertools import islice
from typing import Any
from wsgiref.types import WSGIEnvironment

import orjson
from flask import request
from marshmallow import Schema, ValidationError
from werkzeug.formparser import FormDataParser
from werkzeug.wsgi import get_content_length, get_input_stream

from wight_api.scheduling.pacing import Pacer
from wight_engine.wording import joined, say
from wight_schemas.common import CommaSeparated
from wight_schemas.game.fields import MAX_FAULTS, between_items
from wight_service.errors import Refusal

MAX_FIELD_NAME_LENGTH = 80
MAX_FORM_PARTS = 20


def read_body(environ: WSGIEnvironment, limit: int, code: str = "body_too_large") -> bytes:
    """Raises Refusal as soon as the body is known to be over the limit, with or without a Content-Length."""
    body, declared, stream = bytearray(), get_content_length(environ) or 0, get_input_stream(environ)
    wanted = declared or limit + 1
    try:
        while declared <= limit and len(body) < wanted and (more := stream.read(wanted - len(body))):
            body += more
    except OSError as error:  # gunicorn's errors for broken chunks
        raise Refusal("unreadable_request", say("The body is cut off, or its chunks are malformed.")) from error
    if max(declared, len(body)) > limit:
        raise Refusal(code, say("The body may have {limit:,} bytes at most.", limit=limit))
    if len(body) < declared:  # a recording that was cut off would import as a shorter game
        raise Refusal("unreadable_request", say("The body is shorter than its Content-Length."))
    return bytes(body)


def read_file(limit: int) -> bytes:
    """The body or, if that is a form as browsers and `curl -F` send it, its one file. Raises Refusal."""
    body = read_body(request.environ, limit, "file_too_large")
    if request.mimetype != "multipart/form-data":
        return body
    parser = FormDataParser(lambda *_, **__: BytesIO(), max_form_parts=MAX_FORM_PARTS)
    _, _, form_files = parser.parse(BytesIO(body), request.mimetype, len(body), request.mimetype_params)
    files = [file for _, file in form_files.items(multi=True)]
    if len(files) != 1:
        raise Refusal(
            "unreadable_request", say("A form must hold one file, and this one holds {count}.", count=len(files))
        )
    return files[0].stream.read()


def load_body(environ: WSGIEnvironment, schema: Schema, limit: int) -> Any:
    """The body as JSON, whatever its Content-Type says. No body is an empty object. Raises Refusal."""
    body = read_body(environ, limit)
    try:
        data = orjson.loads(body.removeprefix(BOM_UTF8)) if body else {}
    except orjson.JSONDecodeError as error:
        raise Refusal("unreadable_request", say("The body is not JSON: {reason}.", reason=str(error))) from error
    return _load(schema, data)


def load_query(schema: Schema) -> Any:
    """The query string. Only a list may be given more than once. Raises Refusal."""
    given = {name: values for name, values in request.args.lists() if name in schema.fields}
    for name, values in given.items():
        if len(values) > 1 and not isinstance(schema.fields[name], CommaSeparated):
            raise invalid({name: [say("Given more than once.")]})
    return _load(schema, {name: ",".join(values) for name, values in given.items()})


def invalid(faults: dict[str, list[str]]) -> Refusal:
    detail = joined(joined([field, joined(reasons)], ": ") for field, reasons in faults.items())
    return Refusal("invalid_request", detail, errors=faults)


def _load(schema: Schema, data: Any) -> Any:
    pacing = between_items.set(Pacer())
    try:
        return schema.load(data)
    except ValidationError as error:
        raise invalid(dict(islice(_flatten(error.messages, ""), MAX_FAULTS))) from error
    finally:
        between_items.reset(pacing)


def _flatten(messages: Any, path: str) -> Iterator[tuple[str, list[str]]]:
    """Each fault under a path such as `command.routes.0.train`."""
    if not isinstance(messages, Mapping):
        yield path or "body", [each if isinstance(each, str) else str(each) for each in messages]
        return
    for key, inner in messages.items():
        step = "" if key == "_schema" else str(key)[:MAX_FIELD_NAME_LENGTH] or '""'
        yield from _flatten(inner, ".".join(part for part in (path, step) if part))
