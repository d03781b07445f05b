"""The types of the client's answers agree with the OpenAPI document, down to the nested fields."""

import inspect
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest

from tests.api.caller import openapi
from wight import Client, types

PLAIN = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
# The schema of each method's answer, or of each item that it yields.
SCHEMAS = {
    "CreatedGame": ["create_game", "import_game", "fork"],
    "HostedGame": [
        "game",
        "watch",
        "wait_for_turn",
        "abandon_game",
        "end_game",
        "rename_game",
        "set_metadata",
        "set_deadline",
    ],
    "PlayedGame": ["send", "rewind", "preview"],
    "GameSummary": ["games"],
    "Entry": ["log"],
    "Quote": ["quote"],
    "Statistics": ["statistics"],
    "Seat": ["set_display_name", "set_bot", "dismiss_stand_in", "set_seat_metadata", "claim_seat"],
    "OpenedLobby": ["open_lobby"],
    "Lobby": ["lobby", "lobbies", "my_lobbies", "join_lobby", "leave_lobby", "fill_lobby"],
    "CreatedPerson": ["create_person"],
    "Person": ["me", "rename_me"],
    "PersonalGame": ["my_games"],
    "Message": ["post_message", "messages", "watch_messages"],
    "Orders": ["orders", "set_orders"],
    "Job": ["create_job", "job"],
    "BestRun": ["best_run"],
    "Forecast": ["forecast"],
    "Advice": ["advise"],
    "Review": ["review"],
    "Batch": ["create_batch", "batch", "batches", "cancel_batch", "watch_batch", "wait_for_batch"],
    "BatchResult": ["batch_results"],
    "Catalogue": ["components", "game_components"],
    "Limits": ["limits"],
    "Changes": ["changes"],
    "Change": ["follow"],
    "CreatedWebhook": ["create_webhook"],
    "Webhook": ["webhook", "webhooks"],
    "Delivery": ["deliveries"],
}
# The server always sends these. The types are shared with the engine's `components`, which does not draw.
DRAWN = {"at", "centre", "picture", "drawing", "ink", "colour", "bankruptcy", "end", "notes", "rows"}


def answer_of(method):
    answer = get_type_hints(getattr(Client, method))["return"]
    return get_args(answer)[0] if get_origin(answer) in (Iterator, list) else answer


def schema_choices(schema):
    """A schema as a list of alternatives, each with one `type`."""
    if "$ref" in schema:
        return schema_choices(openapi()["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    if choices := schema.get("oneOf") or schema.get("anyOf"):
        return [each for choice in choices for each in schema_choices(choice)]
    kinds = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    return [schema | {"type": kind} for kind in kinds]


def schema_key(schema):
    """What tells the alternatives of a union apart."""
    fields = schema.get("properties", {})
    tags = fields.get("type", {}).get("enum", [])
    return schema["type"], sorted(tags), sorted(fields)


def type_key(hint):
    if is_typeddict(hint):
        fields = get_type_hints(hint)
        return "object", sorted(get_args(fields.get("type"))), sorted(fields)
    origin = get_origin(hint)
    return PLAIN[hint] if origin is None else {Literal: "string", dict: "object"}.get(origin, "array"), [], []


def check(hint, schema, where):
    hints = sorted(get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint], key=type_key)
    schemas = sorted(schema_choices(schema), key=schema_key)
    assert list(map(type_key, hints)) == list(map(schema_key, schemas)), where
    for one_hint, one_schema in zip(hints, schemas, strict=True):
        check_alternative(one_hint, one_schema, where)


def check_alternative(hint, schema, where):
    if is_typeddict(hint):
        exempt = DRAWN if hint.__module__.endswith(".components") or hint is types.Catalogue else set()
        assert hint.__required_keys__ - exempt == set(schema.get("required", ())) - exempt, where
        for name, field in get_type_hints(hint).items():
            # A command in a log or in advice is as one would send it, which tests/schemas holds to its schema.
            if (hint, name) not in ((types.LogEntry, "command"), (types.RatedMove, "command")):
                check(field, schema["properties"][name], f"{where}.{name}")
    elif get_origin(hint) is Literal and "enum" in schema:
        assert set(get_args(hint)) == set(schema["enum"]) - {None}, where
    elif schema["type"] == "array":
        check(get_args(hint)[0], schema["items"], f"{where}[]")
    elif schema["type"] == "object" and hint != types.Json:
        check(get_args(hint)[1], schema["additionalProperties"], f"{where}[]")


def any_job():
    """The document has a schema for each type of job. The client's `Job` is one TypedDict for them all."""
    jobs = schema_choices({"$ref": "Job"})
    tags = [tag for job in jobs for tag in job["properties"]["type"]["enum"]]
    results = [each for job in jobs for each in schema_choices(job["properties"]["result"]) if each["type"] != "null"]
    differing = {"type": {"type": "string", "enum": tags}, "result": {"oneOf": [*results, {"type": "null"}]}}
    return jobs[0] | {"properties": jobs[0]["properties"] | differing}


@pytest.mark.parametrize("name", SCHEMAS)
def test_an_answer_has_the_type_that_its_schema_describes(name):
    (answer,) = {answer_of(method) for method in SCHEMAS[name]}
    check(answer, any_job() if name == "Job" else {"$ref": name}, name)


def test_every_method_that_answers_with_an_object_is_checked():
    methods = [name for name, _ in inspect.getmembers(Client, inspect.isfunction) if not name.startswith("_")]
    typed = {method for method in methods if is_typeddict(answer_of(method))}
    assert typed == {method for methods in SCHEMAS.values() for method in methods}


def test_a_problem_has_the_fields_of_a_refusal_and_of_a_failed_job():
    schemas = openapi()["components"]["schemas"]
    fields = schemas["Problem"]["properties"] | schemas["JobError"]["properties"]
    check(types.Problem, {"type": "object", "properties": fields}, "Problem")
