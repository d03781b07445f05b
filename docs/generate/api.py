"""The pages on the HTTP API, from its OpenAPI document."""

import json
from collections.abc import Iterator
from typing import Any

from docs.generate.markdown import codes, table
from wight import REFUSALS
from wight.files import FILE_ERRORS
from wight_api import app, openapi
from wight_schemas.problems import PROBLEMS

DOCUMENT = json.loads(openapi.document(*app.DOCUMENTED))
SCHEMAS = DOCUMENT["components"]["schemas"]
EVENTS = [choice["$ref"].rpartition("/")[2] for choice in SCHEMAS["Event"]["oneOf"]]
# Longer sets of values, such as the names of the tiles, are left to the document itself.
MOST_VALUES = 16
BOUNDS = {"default": "default {}", "maxLength": "up to {} characters", "maxItems": "up to {} items"}


def routes() -> Iterator[str]:
    yield "# Routes"
    yield (
        "[Building a client](../building-a-client.md) has the conventions, and [Errors](errors.md) the refusals. A\n"
        "running server also has the page to play on at `/`, Swagger UI at `/docs`, and OpenAPI 3.1 at\n"
        "`/openapi.json`. A `token` goes in `Authorization: Bearer`, and a `key` in `X-API-Key`."
    )
    operations = [
        (f"{method.upper()} {path}", operation)
        for path, item in DOCUMENT["paths"].items()
        for method, operation in item.items()
        if method != "parameters"
    ]
    for tag in DOCUMENT["tags"]:
        yield from (f"## {tag['name'].capitalize()}", tag["description"])
        for route, operation in operations:
            if tag["name"] in operation["tags"]:
                yield from _route(route, operation)


def _route(route: str, operation: Any) -> Iterator[str]:
    yield from (f"### `{route}`", f"**{operation['summary']}.** {operation.get('description', '')}".strip())
    credentials = [codes(each) or "none" for each in operation.get("security", [{}])]
    rows = [["Credentials", " or ".join(credentials), ""]]
    for each in operation.get("parameters", []):
        name = f"`?{each['name']}`" if each["in"] == "query" else f"`{each['name']}`"
        rows.append([name, _kind(each["schema"]), each.get("description", "")])
    if body := operation.get("requestBody"):
        rows.append(["Body", _content(body), body.get("description", "")])
    for status, answer in operation["responses"].items():
        if int(status) < 400:
            headers = f". Headers: {codes(answer['headers'])}" if "headers" in answer else ""
            rows.append([f"Answer {status}", _content(answer), answer["description"].rstrip(".") + headers])
    yield table(["Part", "Is", "Meaning"], rows)


def _content(part: Any) -> str:
    content = part.get("content", {})
    return " or ".join(
        _kind(each["schema"]) if media == "application/json" else f"`{media}`" for media, each in content.items()
    )


def objects() -> Iterator[str]:
    yield "# Objects"
    yield (
        "These are the bodies and answers of [the routes](routes.md). The engine takes and gives the same commands,\n"
        "offers and state in Python. A field marked ? may be absent."
    )
    for name in sorted(SCHEMAS.keys() - {"Event", *EVENTS}):
        yield from _object(name)


def events() -> Iterator[str]:
    yield "# Events"
    yield (
        "A command gives events, over HTTP and in Python alike. Each has a `type`, a `text` for players, and the\n"
        "fields below. A game's `payments` account for the cash of every player and corporation."
    )
    for name in EVENTS:
        yield from _object(name, without=("type", "text"))


def _object(name: str, without: tuple[str, ...] = ()) -> Iterator[str]:
    schema = SCHEMAS[name]
    fields, required, about = schema.get("properties", {}), schema.get("required", ()), schema.get("description", "")
    yield f"## {name}"
    tag = _kind(fields["type"]) if without else ""
    yield f"{tag}: {about}" if tag.startswith("`") else about
    if "properties" not in schema:
        yield f"It is one of {codes(schema['enum']) if 'enum' in schema else _kind(schema)}."
    rows = [
        [f"`{key}`{'' if key in required else '?'}", _kind(field), field.get("description", "")]
        for key, field in fields.items()
        if key not in without
    ]
    yield table(["Field", "Type", "Meaning"], rows)


def _kind(schema: Any) -> str:
    """A JSON Schema in a few words."""
    if name := schema.get("$ref", "").rpartition("/")[2]:
        page = "events.md" if name == "Event" else f"{'events' if name in EVENTS else 'objects'}.md#{name.lower()}"
        return f"[{name}]({page})"
    if "type" not in schema and (choices := schema.get("oneOf") or schema.get("anyOf") or schema.get("allOf")):
        return " or ".join(dict.fromkeys(map(_kind, choices)))
    values = [schema["const"]] if "const" in schema else schema.get("enum", [])
    kinds = schema.get("type", "any")
    if 0 < len(values) <= MOST_VALUES:
        words = codes(value if isinstance(value, str) else json.dumps(value) for value in values)
    else:
        words = " or ".join(_plain(kind, schema) for kind in (kinds if isinstance(kinds, list) else [kinds]))
    bounds = [text.format(json.dumps(schema[key])) for key, text in BOUNDS.items() if schema.get(key)]
    if "minimum" in schema and schema.get("maximum", 10**9) < 10**9:
        bounds.append(f"{schema['minimum']:,.0f} to {schema['maximum']:,.0f}")
    return f"{words} ({'; '.join(bounds)})" if bounds else words


def _plain(kind: str, schema: Any) -> str:
    if kind == "array":
        return f"list of {_kind(schema.get('items', {}))}"
    if kind == "object" and isinstance(values := schema.get("additionalProperties"), dict):
        return f"map of {_kind(values)}"
    return kind


def errors() -> Iterator[str]:
    yield "# Errors"
    yield (
        "Over HTTP an error is a [Problem](objects.md#problem) with one of these codes. In Python, `GameFileError`\n"
        "has those of game files, and `IllegalCommand` those of the rules. A later release may add codes."
    )
    own = [code for code in PROBLEMS if code not in REFUSALS and code not in FILE_ERRORS]
    for title, group in (("The service", own), ("Game files", FILE_ERRORS), ("The rules", REFUSALS)):
        ordered = sorted(group, key=lambda code: PROBLEMS[code][0])
        yield f"## {title}"
        yield table(["Code", "Status", "Meaning"], ([f"`{code}`", *map(str, PROBLEMS[code])] for code in ordered))
