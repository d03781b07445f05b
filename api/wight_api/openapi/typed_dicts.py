"""The schemas of the answers, which pydantic makes from their TypedDicts.

On Python 3.11 it takes only the TypedDict of `typing_extensions`, and the engine imports nothing but the standard
library. So it is given a copy of each type, under its published name.
"""

from collections.abc import Iterable
from datetime import datetime
from functools import cache, reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Union, get_args, get_origin, is_typeddict

from pydantic import Field, TypeAdapter, WithJsonSchema
from pydantic.json_schema import GenerateJsonSchema
from typing_extensions import TypeAliasType, TypedDict

from wight import types
from wight_api.openapi.names import GROWING_SETS, name_of
from wight_engine.types import Json
from wight_engine.types.notes import ALWAYS_SENT, description, fields_of
from wight_schemas.problems import PROBLEM_CODE
from wight_service.actions.job_types import JOB_TYPES

# mypy allows neither to be called with a name that is worked out.
_alias: Any = TypeAliasType
_typed_dict: Any = TypedDict

EVENT = "Something that happened, automatic steps included."
OFFER = "A legal command, except that a number may be a range and that `run_routes` comes without routes."
NO_KNOWN_EVENT = {"type": "string", "not": {"enum": list(get_args(types.EventType))}}


class OtherEvent(TypedDict):
    """An event of a type that a later release has added."""

    # The discriminator needs a word. Generators of TypeScript use that, and so can still narrow on `type`.
    type: Annotated[Literal["other"], WithJsonSchema(NO_KNOWN_EVENT)]
    text: Annotated[str, Field(description="The event in words, for a log.")]


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def literal_schema(self, schema: Any) -> Json:
        """More generators of clients know `enum` than `const`."""
        return {"type": "string", "enum": list(schema["expected"])}


def schemas_of(answers: Iterable[type]) -> Json:
    """The components of these TypedDicts, and of all that they hold, by name."""
    schema = TypeAdapter(reduce(or_, map(_copy, answers))).json_schema(
        ref_template="#/components/schemas/{model}", schema_generator=_Generator, union_format="primitive_type_array"
    )
    return dict(schema["$defs"])


@cache
def _copy(hint: Any) -> Any:
    origin, parts = get_origin(hint), get_args(hint)
    if hint == types.Command:
        return _alias("Command", Any)  # the request's schema fills it in
    if hint == types.Event:
        return _tagged_union("Event", EVENT, [*map(_copy, parts), OtherEvent])
    if hint == types.Offer:
        return _tagged_union("Offer", OFFER, map(_copy, parts))
    if hint is types.Job:
        return _tagged_union("Job", hint.__doc__, (_job(name, each.result) for name, each in JOB_TYPES.items()))
    if hint is types.Problem:
        return _object("Problem", hint, code=PROBLEM_CODE, message=None)
    if is_typeddict(hint):
        return _object(name_of(hint), hint)
    if hint in GROWING_SETS:
        return _alias(GROWING_SETS[hint], hint) | str
    if origin is Annotated:
        return datetime if datetime in parts else _copy(parts[0])
    if origin in (Union, UnionType):
        rest = [part for part in parts if part is not NoneType]
        return _copy(reduce(or_, rest)) | None if NoneType in parts else reduce(or_, map(_copy, rest))
    return origin[tuple(map(_copy, parts))] if origin in (list, dict) else hint


def _object(name: str, typed: Any, /, **changed: Any) -> Any:
    """`changed` has other types for some of the fields. None leaves one out."""
    fields: dict[str, Any] = {}
    for key, (own, notes) in fields_of(typed).items():
        if hint := changed.get(key, datetime if datetime in notes else own):
            field = Annotated[_copy(hint), Field(description=description(notes))]  # type: ignore[valid-type]
            fields[key] = field if key in typed.__required_keys__ or ALWAYS_SENT in notes else NotRequired[field]
    copy = _typed_dict(name, fields)
    copy.__doc__ = typed.__doc__
    return copy


def _job(job_type: str, result: type) -> Any:
    name = f"{job_type.title().replace('_', '')}Job"
    curve = types.Curve if result is types.Review else None
    return _object(name, types.Job, type=Literal[job_type], result=result | None, curve=curve)


def _tagged_union(name: str, about: str | None, members: Iterable[Any]) -> Any:
    return _alias(name, Annotated[reduce(or_, members), Field(description=about, discriminator="type")])
