"""Writing a sentence for people. docs/internals/languages.md says how to write one that can be translated.

A template is a literal format string with named fields. A value is a number, a `Message`, or text that is never
translated, such as a name.
"""

from collections.abc import Iterable
from string import Formatter
from typing import Any, Final

from wight_engine.message import Capitalised, Message, Series
from wight_engine.types import SentenceFacts


class _Field:
    def __init__(self, before: str, name: str, spec: str) -> None:
        self.before = before
        self.name = name
        self.spec = spec


# Parsed once, because `apply` words every event.
_FIELDS: Final[dict[str, list[_Field]]] = {}


def say(template: str, /, **values: Any) -> Message:
    """`say("{player} bids £{amount:,}.", player=name, amount=1200)`."""
    return filled(template, values)


def plural(one: str, many: str, count: int, /, **values: Any) -> Message:
    """`plural("{count} share", "{count} shares", 3)`. The number is the value `count`."""
    values["count"] = count
    return filled(one if count == 1 else many, values)


def template(text: str) -> Message:
    """A template that is filled in later, by its `format`."""
    return Message.of(text, text, {})


def capitalised(clause: str) -> Message:
    return Capitalised.of(clause[:1].upper() + clause[1:], "{text}", {"text": clause})


def all_of(items: Iterable[str], between: str = ", ") -> Message:
    """`a, b and c`. Other languages put their own punctuation `between` the first ones."""
    return _series("and", list(items), between, " and ")


def any_of(items: Iterable[str]) -> Message:
    """`a, b or c`."""
    return _series("or", list(items), ", ", " or ")


def joined(items: Iterable[str], between: str = " ") -> Message:
    """The same punctuation in every language: a space between sentences, or `, ` or `; ` in a plain row."""
    return _series(between, list(items), between, between)


def filled(template: str, values: dict[str, Any]) -> Message:
    parts: list[str] = []
    for field in _fields(template):
        parts.append(field.before)
        if field.name:
            parts.append(_shown(values[field.name], field.spec))
    english = "".join(parts)
    message = Message(english)
    message.english, message.template, message.values = english, template, values
    return message


def params_of(message: str) -> dict[str, Any]:
    """The values that a sentence shows, with those of the sentences inside it."""
    if not isinstance(message, Message):
        return {}
    if isinstance(message, Capitalised):
        return params_of(message.values["text"])
    if isinstance(message, Series):
        return {name: value for item in message.values["items"] for name, value in params_of(item).items()}
    own = {field.name: message.values[field.name] for field in _fields(message.template) if field.name}
    params: dict[str, Any] = {}
    for name, value in own.items():
        if isinstance(value, Series):
            own[name] = value.values["items"]
        elif isinstance(value, Message):
            params |= params_of(value)
    return params | own


def facts_of(message: str) -> SentenceFacts:
    """Of a sentence that was given a `code` among its values."""
    assert isinstance(message, Message)
    return {"code": message.values["code"], "params": params_of(message)}


def _fields(template: str) -> list[_Field]:
    fields = _FIELDS.get(template)
    if fields is None:
        fields = [_Field(before, name or "", spec or "") for before, name, spec, _ in Formatter().parse(template)]
        _FIELDS[template] = fields
    return fields


def _shown(value: object, spec: str) -> str:
    if isinstance(value, str):
        return value
    if not spec or (spec == "," and isinstance(value, int) and -1000 < value < 1000):
        return str(value)
    return format(value, spec)


def _series(kind: str, items: list[str], between: str, last: str) -> Message:
    english = between.join(items[:-1]) + last + items[-1] if len(items) > 1 else "".join(items)
    return Series.of(english, kind, {"items": items})
