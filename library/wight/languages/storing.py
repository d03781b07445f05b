"""JSON keeps only the English of a `Message`. These keep the rest beside it, for data that is read in any language."""

from collections.abc import Iterator
from typing import Any

from wight_engine.message import Capitalised, Message, Series

KINDS = {"message": Message, "series": Series, "capitalised": Capitalised}
_NAMES = {kind: name for name, kind in KINDS.items()}


def messages_in(data: Any) -> list[Any]:
    """For each message in `data`: its path, its kind, its template, its values, and the same for those."""
    return [
        [path, _NAMES[type(each)], each.template, each.values, messages_in(each.values)] for path, each in _found(data)
    ]


def restore_messages(data: Any, messages: list[Any]) -> None:
    """Puts what `messages_in` found back into the same data, after both have been through JSON."""
    for (*outer, last), kind, template, values, inner in messages:
        holder = data
        for key in outer:
            holder = holder[key]
        restore_messages(values, inner)
        holder[last] = KINDS[kind].of(holder[last], template, values)


def _found(data: Any, path: tuple[str | int, ...] = ()) -> Iterator[tuple[tuple[str | int, ...], Message]]:
    if isinstance(data, Message):
        yield path, data
    elif isinstance(data, dict | list):
        for key, inner in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _found(inner, (*path, key))
