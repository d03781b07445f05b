"""What apispec cannot tell about our marshmallow fields by itself."""

import re
from collections.abc import Callable
from inspect import getdoc
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import fields

from wight.bots.parameters import in_words
from wight.bots.registry import bounds_of
from wight_engine.types import Json
from wight_schemas.common import BotName, CommaSeparated
from wight_schemas.game.commands import COMMANDS, CommandField
from wight_service.actions import bots


def describe_our_fields(converter: OpenAPIConverter) -> None:
    convert: Callable[[Any], Json] = converter.schema2jsonschema

    # apispec's own `Meta.description` would drop `additionalProperties` from the schema.
    def with_description(schema: Any) -> Json:
        return {"description": getdoc(schema), **convert(schema)}

    converter.schema2jsonschema = with_description  # type: ignore[method-assign]
    converter.add_attribute_function(_command)
    converter.add_attribute_function(_installed_bots)
    converter.add_attribute_function(_limits_of_a_dict)
    converter.add_parameter_attribute_function(_commas)


def add_commands(spec: APISpec, converter: OpenAPIConverter) -> None:
    refs = {tag: converter.resolve_nested_schema(schema) for tag, schema in COMMANDS.items()}
    discriminator = {"propertyName": "type", "mapping": {tag: ref["$ref"] for tag, ref in refs.items()}}
    union = {"description": getdoc(CommandField), "oneOf": list(refs.values()), "discriminator": discriminator}
    spec.components.schema("Command", union)


def _command(converter: OpenAPIConverter, field: fields.Field[Any], **_: Any) -> Json:
    return {"$ref": "#/components/schemas/Command"} if isinstance(field, CommandField) else {}


def _installed_bots(converter: OpenAPIConverter, field: fields.Field[Any], **_: Any) -> Json:
    if not isinstance(field, BotName):
        return {}
    plain = {"enum": [*bots.installed(), *([None] if field.allow_none else [])]}
    return {"anyOf": [plain, *(_with_parameters(bot) for bot in bots.installed() if bounds_of(bot))]}


def _with_parameters(bot: str) -> Json:
    bounds = bounds_of(bot)
    about = " ".join(f"`{key}` is {in_words(each)}." for key, each in bounds.items())
    return {"type": "string", "pattern": f"^{re.escape(bot)}(:({'|'.join(bounds)})=[^:]+)+$", "description": about}


def _limits_of_a_dict(converter: OpenAPIConverter, field: fields.Field[Any], ret: Json) -> Json:
    """apispec writes a dict's size as if it were a string's, and leaves out the limits of its keys."""
    if not isinstance(field, fields.Dict):
        return {}
    limits = {f"{end}Properties": ret.pop(f"{end}Length") for end in ("min", "max") if f"{end}Length" in ret}
    if field.key_field and field.key_field.validators:
        limits["propertyNames"] = converter.field2property(field.key_field)
    return limits


def _commas(converter: OpenAPIConverter, field: fields.Field[Any], **_: Any) -> Json:
    """An empty list is written `?options=`."""
    return {"explode": False, "allowEmptyValue": True} if isinstance(field, CommaSeparated) else {}
