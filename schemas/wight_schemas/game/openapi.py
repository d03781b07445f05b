"""Puts the game's schemas into an OpenAPI document."""

from inspect import getdoc
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin

from wight_schemas.game.commands import CommandField, HintSchema, OfferField
from wight_schemas.game.events import EventField
from wight_schemas.game.fields import GameSchema, TaggedUnion
from wight_schemas.game.reports import ForecastSchema
from wight_schemas.game.runs import BestRunSchema
from wight_schemas.game.state import StateSchema


def _union_to_properties(converter: Any, field: Any, **_: Any) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{field.component}"} if isinstance(field, TaggedUnion) else {}


def resolve_union(converter: Any, union: type[TaggedUnion]) -> dict[str, str]:
    """A reference to the union's component, which is added to the document if it is not there yet."""
    if union.component not in converter.spec.components.schemas:
        refs = {tag: converter.resolve_nested_schema(schema) for tag, schema in union.variants.items()}
        discriminator = {"propertyName": "type", "mapping": {tag: ref["$ref"] for tag, ref in refs.items()}}
        component = {"description": getdoc(union), "oneOf": list(refs.values()), "discriminator": discriminator}
        converter.spec.components.schema(union.component, component)
    return _union_to_properties(converter, union())


def register(spec: APISpec) -> None:
    """Add `Command`, `Offer`, `Event`, `State` and all that they hold. Call it before any route is documented."""
    converter: Any = next(plugin.converter for plugin in spec.plugins if isinstance(plugin, MarshmallowPlugin))
    converter.add_attribute_function(_union_to_properties)
    convert = converter.schema2jsonschema

    # apispec's own `Meta.description` would drop `additionalProperties` from the schema.
    def convert_with_description(schema: Any) -> dict[str, Any]:
        described = {"description": getdoc(schema)} if isinstance(schema, GameSchema) else {}
        return {**described, **convert(schema)}

    converter.schema2jsonschema = convert_with_description
    for union in (CommandField, OfferField, EventField):
        resolve_union(converter, union)
    for schema in (StateSchema, HintSchema, BestRunSchema, ForecastSchema):
        converter.resolve_nested_schema(schema)
