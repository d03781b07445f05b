import json

import pytest
from marshmallow import ValidationError

from wight_engine.commands import LONGEST_PATH, MOST_ROUTES, canonical_command
from wight_engine.errors import IllegalCommand
from wight_schemas.game.commands import CommandField

ROUTE = {"train": "2+1", "path": ["I3-0", "J4-0"]}


def load(command):
    return CommandField().deserialize(command)


def run(**changes):
    return {"type": "run_routes", "routes": [{**ROUTE, **changes}]}


def test_a_whole_float_is_an_integer():
    amount = load({"type": "bid", "amount": 20.0})["amount"]
    assert (amount, type(amount)) == (20, int)


@pytest.mark.parametrize("amount", [True, "20", 20.5, None, -1, 10**30, 1e300, float("inf"), float("nan"), [20]])
def test_nothing_else_is_an_amount(amount):
    with pytest.raises(ValidationError) as caught:
        load({"type": "bid", "amount": amount})
    assert list(caught.value.messages) == ["amount"]


@pytest.mark.parametrize(
    ("command", "place"),
    [
        ({}, ["type"]),
        ({"type": "shout"}, ["type"]),
        ({"type": ["pass"]}, ["type"]),
        ({"type": "par", "corporation": "IOW"}, ["price"]),
        ({"type": "place_token", "stop": "J" * 17}, ["stop"]),
        ({"type": "dividend", "kind": "half"}, ["kind"]),
        ({"type": "lay_tile", "hex": "J4", "tile": 57, "rotation": 0}, ["tile"]),
        ({"type": "lay_tile", "hex": "J4", "tile": "57", "rotation": 6}, ["rotation"]),
        ({"type": "run_routes", "routes": [None] * (MOST_ROUTES + 1)}, ["routes"]),
        (run(halts="1"), ["routes", 0, "halts"]),
        (run(path="I3-0"), ["routes", 0, "path"]),
        (run(path=[7] * 100_000), ["routes", 0, "path"]),
        (run(path=["I3-0", 7]), ["routes", 0, "path", 1]),
    ],
)
def test_a_wrong_command_is_refused_naming_the_field(command, place):
    with pytest.raises(ValidationError) as caught:
        load(command)
    messages = caught.value.messages
    for key in place:
        assert list(messages) == [key]
        messages = messages[key]
    assert len(messages) == 1


@pytest.mark.parametrize("command", ["pass", [], 7])
def test_a_command_is_an_object(command):
    with pytest.raises(ValidationError, match="Not an object"):
        load(command)


def test_a_priced_route_is_a_route_and_loses_its_figures():
    assert load(run(halts=0, counted=ROUTE["path"], revenue=50, subsidy=0)) == run(halts=0)


@pytest.mark.parametrize(
    ("command", "canonical"),
    [
        ({"type": "pass", "amount": 5, "note": [1]}, {"type": "pass"}),
        ({"amount": 20.0, "type": "bid"}, {"type": "bid", "amount": 20}),
        ({"type": "buy_train", "train": "2+1", "seller": None, "price": None}, {"type": "buy_train", "train": "2+1"}),
        ({**run(halts=None, halt=1, counted=7), "revenue": 50, "subsidy": "none", "exact": True}, run()),
        (run(halts=-1), run(halts=-1)),
        (run(path=["I3-0"] * LONGEST_PATH), run(path=["I3-0"] * LONGEST_PATH)),
    ],
)
def test_the_schema_and_the_engine_give_one_canonical_form(command, canonical):
    assert json.dumps(load(command)) == json.dumps(canonical_command(command)) == json.dumps(canonical)


@pytest.mark.parametrize(
    "command", [run(path=["I3-0"] * (LONGEST_PATH + 1)), {"type": "run_routes", "routes": [ROUTE] * (MOST_ROUTES + 1)}]
)
def test_the_schema_and_the_engine_have_the_same_limits(command):
    with pytest.raises(ValidationError):
        load(command)
    with pytest.raises(IllegalCommand):
        canonical_command(command)
