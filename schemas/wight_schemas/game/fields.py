"""The few kinds of field that the requests' schemas are made of."""

from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from itertools import islice
from typing import Any, get_args

from marshmallow import EXCLUDE, RAISE, Schema, ValidationError, fields, validate

from wight_engine import MAX_NAME_LENGTH
from wight_schemas.faults import within

MAX_ID_LENGTH = 16
MAX_MONEY = 1_000_000
# Validation stops once it has found this many faults.
MAX_FAULTS = 10

# Called between the items of lists and mappings. A server sets it, to serve others during a long validation.
between_items: ContextVar[Callable[[], object]] = ContextVar("between_items", default=lambda: None)


class GameSchema(Schema):
    """A schema whose docstring is its description in the OpenAPI document."""

    def load(self, data: Any, **options: Any) -> Any:
        if isinstance(data, dict) and len(data) > len(self.fields) + MAX_FAULTS and self.unknown == RAISE:
            known = {field.data_key or name for name, field in self.fields.items()}
            kept = known.union(islice((key for key in data if key not in known), MAX_FAULTS))
            data = {key: value for key, value in data.items() if key in kept}
        return super().load(data, **options)


class RequestSchema(GameSchema):
    """Part of a request. Null for an optional field is the same as leaving it out, as many languages write it so."""

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.allow_none = not field_obj.required

    def load(self, data: Any, **options: Any) -> Any:
        # Not a `post_load` hook, which would slow every command.
        loaded = super().load(data, **options)
        return {key: value for key, value in loaded.items() if value is not None} if None in loaded.values() else loaded


class CommandPartSchema(RequestSchema):
    """A command or a route. Unknown keys are dropped, as the engine drops them."""

    class Meta:
        unknown = EXCLUDE


class Ignored(fields.Raw):
    """A key that callers often pass along. It is documented, takes any value, and is dropped on loading."""

    def __init__(self) -> None:
        super().__init__(metadata={"description": "Ignored."})

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> None:
        return None


class WholeNumber(fields.Integer):
    """An integer as JSON Schema has it: 4.0 is one, and 4.5, "4" and true are not."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> int:
        if type(value) is int:
            return value
        if type(value) is float and value.is_integer():
            return int(value)
        raise self.make_error("invalid", input=value)


def _about(description: str, options: dict[str, Any]) -> dict[str, Any]:
    return {"required": True, "metadata": {"description": description} if description else {}, **options}


def number(description: str = "", least: int | None = 0, most: int | None = None, **options: Any) -> WholeNumber:
    return WholeNumber(validate=within(least, most), **_about(description, options))


def flag(description: str, **options: Any) -> fields.Boolean:
    return fields.Boolean(truthy={True}, falsy={False}, **_about(description, options))


def text(description: str = "", **options: Any) -> fields.String:
    return fields.String(**_about(description, options))


def identifier(description: str = "", **options: Any) -> fields.String:
    """The id of a corporation, private, train, tile, hex or stop. The engine says whether it exists."""
    return text(description, validate=validate.Length(1, MAX_ID_LENGTH), **options)


def player(description: str = "", **options: Any) -> fields.String:
    return text(description, validate=validate.Length(1, MAX_NAME_LENGTH), **options)


def choice(description: str, choices: Iterable[str], **options: Any) -> fields.String:
    return text(description, validate=validate.OneOf(tuple(choices)), **options)


def word(description: str, literal: object, **options: Any) -> fields.String:
    """One of the values of a `Literal` type."""
    return choice(description, get_args(literal), **options)


def nested(schema: type[Schema], description: str = "", **options: Any) -> fields.Nested:
    return fields.Nested(schema, **_about(description, options))


def _count_faults(messages: Any) -> int:
    return sum(map(_count_faults, messages.values())) if isinstance(messages, dict) else 1


class BoundedDict(fields.Dict):
    """Stops at the first few wrong items, and looks at none if there are too many."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        if not isinstance(value, dict):
            raise self.make_error("invalid")
        for check in self.validators:
            if isinstance(check, validate.Length):
                check(value)
        loaded: dict[Any, Any] = {}
        faults: dict[Any, Any] = {}
        for key, item in value.items():
            try:
                loaded |= super()._deserialize({key: item}, attr, data, **kwargs)  # type: ignore[no-untyped-call]
            except ValidationError as error:
                faults |= error.messages_dict
                if _count_faults(faults) >= MAX_FAULTS:
                    break
            between_items.get()()
        if faults:
            raise ValidationError(faults)
        return loaded


def mapping(values: fields.Field[Any], description: str = "", **options: Any) -> fields.Dict:
    return BoundedDict(fields.String(), values, **_about(description, options))


class BoundedList(fields.List[Any]):
    """Stops at the first few wrong items, and looks at none if there are too many."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list):
            raise self.make_error("invalid")
        self._validate(value)
        loaded, pause = [], between_items.get()
        faults: dict[int, Any] = {}
        for index, item in enumerate(value):
            try:
                loaded.append(self.inner.deserialize(item, **kwargs))
            except ValidationError as error:
                faults[index] = error.messages
                if _count_faults(faults) >= MAX_FAULTS:
                    break
            pause()
        if faults:
            raise ValidationError(faults)
        return loaded


def listing(items: fields.Field[Any], description: str = "", most: int | None = None, **options: Any) -> BoundedList:
    return BoundedList(items, validate=validate.Length(max=most) if most else None, **_about(description, options))
