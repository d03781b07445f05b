"""A request's schema and its TypedDict have the same keys, kinds, nulls and words, at any depth."""

from collections.abc import Sequence
from types import NoneType, UnionType
from typing import Literal, TypedDict, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest
from marshmallow import fields, validate

from wight import types
from wight_schemas.game.commands import COMMANDS, RouteSchema
from wight_schemas.game.fields import GameSchema, Ignored, nested, number
from wight_schemas.game.house_rules import HouseRulesSchema
from wight_schemas.seats import OrdersSchema

SCALARS = {fields.Boolean: bool, fields.Integer: int, fields.Float: float, fields.String: str}


def compare(schema, typed, place):
    hints = get_type_hints(typed)
    declared = {field.data_key or name: field for name, field in schema.fields.items()}
    assert {key for key, field in declared.items() if not isinstance(field, Ignored)} <= hints.keys(), place
    assert hints.keys() <= declared.keys(), place
    for key, hint in hints.items():
        assert declared[key].required == (key in typed.__required_keys__), f"{place}.{key}"
        compare_field(declared[key], hint, f"{place}.{key}")


def compare_field(field, hint, place):
    if isinstance(field, fields.Raw):
        return
    members = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    assert field.allow_none == (NoneType in members), place
    for member in set(members) - {NoneType}:
        if isinstance(field, fields.Nested):
            assert is_typeddict(member), place
            # A priced route passes for a route, though it always has the keys that a route may leave out.
            if not (member is types.PricedRoute and isinstance(field.schema, RouteSchema)):
                compare(field.schema, member, place)
        elif isinstance(field, fields.List):
            assert get_origin(member) in (list, Sequence), place
            compare_field(field.inner, get_args(member)[0], place)
        elif isinstance(field, fields.Dict):
            assert get_origin(member) is dict, place
            compare_field(field.value_field, get_args(member)[1], place)
        else:
            assert scalar(field) == member or (member is str and place.endswith("buy_until_floated")), place


def scalar(field):
    for validator in field.validators:
        if isinstance(validator, validate.OneOf):
            return Literal[validator.choices]
        if isinstance(validator, validate.Equal):
            return Literal[validator.comparable]
    return next(kind for field_class, kind in SCALARS.items() if isinstance(field, field_class))


def by_tag(union):
    return {get_args(get_type_hints(member)["type"])[0]: member for member in get_args(union)}


@pytest.mark.parametrize(
    ("union", "tags"),
    [(types.Command, types.CommandType), (types.Offer, types.CommandType), (types.Event, types.EventType)],
    ids=["commands", "offers", "events"],
)
def test_a_union_has_a_public_type_for_each_of_its_tags(union, tags):
    assert by_tag(union).keys() == set(get_args(tags))
    assert {member.__name__ for member in get_args(union)} <= set(types.__all__)


def test_each_command_has_a_schema_like_its_type():
    for tag, typed in by_tag(types.Command).items():
        compare(COMMANDS[tag], typed, tag)


@pytest.mark.parametrize(("schema", "typed"), [(HouseRulesSchema, types.HouseRules), (OrdersSchema, types.Orders)])
def test_what_is_both_sent_and_answered_has_a_schema_like_its_type(schema, typed):
    compare(schema(), typed, typed.__name__)


@pytest.mark.parametrize("keys", [{}, {"cash": str}, {"cash": int | None}, {"cash": int, "debt": int}])
def test_a_nested_difference_would_be_noticed(keys):
    schema = GameSchema.from_dict({"purse": nested(GameSchema.from_dict({"cash": number()}))})()

    def typed(keys):
        return TypedDict("Player", {"purse": TypedDict("Purse", keys)})

    compare(schema, typed({"cash": int}), "player")
    with pytest.raises(AssertionError, match=r"player\.purse"):
        compare(schema, typed(keys), "player")
