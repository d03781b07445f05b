"""The short cut gives exactly what marshmallow does, or leaves the request to it."""

import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from marshmallow import ValidationError, fields, post_load

from wight_engine.commands import LONGEST_PATH, MOST_ROUTES
from wight_schemas.game.commands import COMMANDS
from wight_schemas.game.fields import RequestSchema
from wight_schemas.game.quick import QuickSchema
from wight_schemas.moves import RewindSchema, SubmissionSchema

SUBMISSION = SubmissionSchema()
ROUTE = {"revenue": 50, "halts": 1, "path": ["I3-0", "J4-0"], "train": "2+1"}
VALUES = {
    "amount": 20,
    "private": "YHC",
    "corporation": "IOW",
    "price": 74,
    "source": "ipo",
    "count": 2,
    "hex": "J4",
    "tile": "57",
    "rotation": 0,
    "stop": "J4-0",
    "routes": [ROUTE],
    "revenue": 50,
    "subsidy": 0,
    "exact": True,
    "kind": "payout",
    "train": "2+1",
    "seller": "IOW",
    "discarded": False,
}
COMMAND_SAMPLES = [{name: VALUES.get(name, tag) for name in reversed(each.fields)} for tag, each in COMMANDS.items()]
SAMPLES = [
    (RewindSchema(), {"to": 0, "version": 3, "stamp": "abc"}),
    *((SUBMISSION, {"command": each, "as_host": False, "stamp": "abc", "version": 0}) for each in COMMAND_SAMPLES),
]
ODD = [None, True, False, 0, 1, -1, 6, 11, 10**6 + 1, 10**9 + 1, 2.0, 2.5, "", "1", "pass", "market", "x" * 17]
ODD += ["x" * 65, [], {}, [None], ["J4"] * (LONGEST_PATH + 1), [ROUTE] * (MOST_ROUTES + 1), {"type": "pass"}]
LEFT_OUT = object()


def outcome(load, data):
    try:
        return repr(load(data))  # which tells 2.0 from 2, and one order of keys from another
    except ValidationError as error:
        return error.messages


def assert_same(schema, data):
    assert outcome(schema.load, data) == outcome(lambda each: RequestSchema.load(schema, each), data)


def places(data, path=()):
    """The path of each value, and of one unknown key in each object."""
    if isinstance(data, dict):
        yield (*path, "unknown")
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield (*path, key)
        yield from places(value, (*path, key))


def changed(data, path, value):
    data, (key, *rest) = copy.copy(data), path
    data[key] = changed(data[key], rest, value) if rest else value
    if data[key] is LEFT_OUT:
        del data[key]
    return data


@pytest.mark.parametrize(("schema", "data"), SAMPLES)
def test_a_well_formed_request_takes_the_short_cut(schema, data):
    assert repr(schema.read(data)) == repr(RequestSchema.load(schema, data))


@pytest.mark.parametrize(("schema", "data"), SAMPLES)
def test_any_one_change_is_judged_alike(schema, data):
    for path in places(data):
        for value in (*ODD, LEFT_OUT):
            assert_same(schema, changed(data, path, value))


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(SAMPLES), st.data())
def test_several_changes_are_judged_alike(sample, choices):
    schema, data = sample
    values = st.sampled_from([*ODD, LEFT_OUT]) | st.integers() | st.text(max_size=20)
    for _ in range(3):
        data = changed(data, choices.draw(st.sampled_from(list(places(data)))), choices.draw(values))
        assert_same(schema, data)


@pytest.mark.parametrize("data", ODD)
def test_a_body_of_another_shape_is_judged_alike(data):
    assert_same(SUBMISSION, data)


@pytest.mark.parametrize(
    "members",
    [
        {"name": fields.String(load_default="Ann")},
        {"name": fields.String(data_key="Name")},
        {"finish": post_load(lambda self, data, **_: data)},
    ],
)
def test_a_schema_that_does_more_cannot_take_the_short_cut(members):
    with pytest.raises(TypeError, match="does more"):
        type("Richer", (QuickSchema,), members)().load({})
