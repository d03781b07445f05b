"""The schemas and `wight_engine.types` describe the same data: the same keys, kinds, nulls and words, at any depth."""

from collections.abc import Sequence
from types import NoneType, UnionType
from typing import Literal, TypedDict, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest
from marshmallow import fields, validate

from wight_engine import types
from wight_schemas import game
from wight_schemas.game.fields import GameSchema, Ignored, nested, number

SCALARS = {fields.Boolean: bool, fields.Integer: int, fields.Float: float, fields.String: str}
# The library always adds these keys to the components, and the engine never does.
DRAWN = {"at", "centre", "bankruptcy", "end", "rows", "notes", "colour", "drawing", "ink", "picture"}


def compare(schema, typed, place, filled=frozenset()):
    hints = get_type_hints(typed)
    declared = {field.data_key or name: field for name, field in schema.fields.items()}
    assert {key for key, field in declared.items() if not isinstance(field, Ignored)} <= hints.keys(), place
    assert hints.keys() <= declared.keys(), place
    for key, hint in hints.items():
        assert declared[key].required == (key in typed.__required_keys__ or key in filled), f"{place}.{key}"
        compare_field(declared[key], hint, f"{place}.{key}", filled)


def compare_field(field, hint, place, filled):
    if isinstance(field, fields.Raw):
        return
    if isinstance(field, game.EventField):  # whose variants are compared below
        assert hint == types.Event, place
        return
    members = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    assert field.allow_none == (NoneType in members), place
    for member in set(members) - {NoneType}:
        if isinstance(field, fields.Nested):
            assert is_typeddict(member), place
            # A priced route passes for a route, though it always has the keys that a route may leave out.
            if not (member is types.PricedRoute and isinstance(field.schema, game.RouteSchema)):
                compare(field.schema, member, place, filled)
        elif isinstance(field, fields.List):
            assert get_origin(member) in (list, Sequence), place
            compare_field(field.inner, get_args(member)[0], place, filled)
        elif isinstance(field, fields.Dict):
            assert get_origin(member) is dict, place
            compare_field(field.value_field, get_args(member)[1], place, filled)
        else:
            assert scalar(field) == member, place


def scalar(field):
    for validator in field.validators:
        if isinstance(validator, validate.OneOf):
            return Literal[validator.choices]
        if isinstance(validator, validate.Equal):
            return Literal[validator.comparable]
    return next(kind for field_class, kind in SCALARS.items() if isinstance(field, field_class))


@pytest.mark.parametrize(
    ("field", "union", "tags"),
    [
        (game.CommandField, types.Command, types.CommandType),
        (game.OfferField, types.Offer, types.CommandType),
        (game.EventField, types.Event, types.EventType),
    ],
    ids=["commands", "offers", "events"],
)
def test_each_variant_of_a_union_has_a_type_like_its_schema(field, union, tags):
    typed = {get_args(get_type_hints(member)["type"])[0]: member for member in get_args(union)}
    assert typed.keys() == field.variants.keys() == set(get_args(tags))
    for tag, schema in field.variants.items():
        compare(schema, typed[tag], tag)
        assert typed[tag].__name__ in types.__all__


@pytest.mark.parametrize(
    ("schema", "typed"),
    [
        (game.StateSchema, types.View),
        (game.HintSchema, types.Hint),
        (game.BestRunSchema, types.BestRun),
        (game.QuoteSchema, types.Quote),
        (game.ForecastSchema, types.Forecast),
    ],
)
def test_each_answer_has_a_type_like_its_schema(schema, typed):
    compare(schema(), typed, typed.__name__)


def test_the_components_have_a_type_like_their_schema():
    compare(game.ComponentsSchema(), types.Components, "Components", DRAWN)


@pytest.mark.parametrize("keys", [{}, {"cash": str}, {"cash": int | None}, {"cash": int, "debt": int}])
def test_a_nested_difference_would_be_noticed(keys):
    schema = GameSchema.from_dict({"purse": nested(GameSchema.from_dict({"cash": number()}))})()

    def typed(keys):
        return TypedDict("Player", {"purse": TypedDict("Purse", keys)})

    compare(schema, typed({"cash": int}), "player")
    with pytest.raises(AssertionError, match=r"player\.purse"):
        compare(schema, typed(keys), "player")
