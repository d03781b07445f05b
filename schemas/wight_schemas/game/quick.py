"""A short cut through marshmallow for a well-formed request, made from the schema's own fields and validators."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from marshmallow import EXCLUDE, Schema, ValidationError, fields, missing

from wight_schemas.game.fields import BoundedList, RequestSchema, TaggedUnion, WholeNumber

# It gives what marshmallow would, or raises ValidationError. That may also mean no more than that it is in doubt.
Reader = Callable[[Any], Any]


class QuickSchema(RequestSchema):
    """For a small request that is sent often, since the short cut never pauses. marshmallow words every refusal."""

    @cached_property
    def read(self) -> Reader:
        return _object(self)

    def load(self, data: Any, **options: Any) -> Any:
        if not options:
            try:
                return self.read(data)
            except ValidationError:
                pass
        return super().load(data, **options)


def _doubt() -> ValidationError:
    return ValidationError("Left to the schema.")


def _object(schema: Schema) -> Reader:
    renames_or_fills = any(each.data_key or each.load_default is not missing for each in schema.load_fields.values())
    if renames_or_fills or any(schema._hooks.values()) or not isinstance(schema, RequestSchema):
        raise TypeError(f"{type(schema).__name__} does more than the short cut knows of.")
    members = [(name, field.required, _reader(field)) for name, field in schema.load_fields.items()]
    known, drops_unknown = frozenset(schema.load_fields), schema.unknown == EXCLUDE

    def read(data: Any) -> dict[str, Any]:
        if type(data) is not dict or not (drops_unknown or known.issuperset(data)):
            raise _doubt()
        loaded = {}
        for name, is_required, read_member in members:
            if (value := data.get(name)) is None:
                if is_required:
                    raise _doubt()
            elif (value := read_member(value)) is not None:
                loaded[name] = value
        return loaded

    return read


def _reader(field: fields.Field[Any]) -> Reader:
    if type(field) is fields.String:
        return _checked(field, str)
    if type(field) is WholeNumber:
        return _checked(field, int)
    if type(field) is BoundedList:
        check, read_item = _checked(field, list), _reader(field.inner)
        return lambda value: list(map(read_item, check(value)))
    if type(field) is fields.Nested and not field.validators:
        return _object(field.schema)
    if isinstance(field, TaggedUnion) and not field.validators:
        return _union({tag: _object(schema) for tag, schema in field.variants.items()})
    return field.deserialize


def _checked(field: fields.Field[Any], kind: type) -> Reader:
    validators = field.validators

    def read(value: Any) -> Any:
        if type(value) is not kind:
            raise _doubt()
        for validate in validators:
            validate(value)
        return value

    return read


def _union(variants: dict[str, Reader]) -> Reader:
    def read(value: Any) -> Any:
        if type(value) is not dict or type(tag := value.get("type")) is not str or tag not in variants:
            raise _doubt()
        return variants[tag](value)

    return read
