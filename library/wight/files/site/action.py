"""Takes the fields out of one of the site's actions, and refuses those of the wrong shape."""

from collections.abc import Iterable
from typing import Any

from wight.files.errors import quoted
from wight.files.playback import coerce_integer
from wight_engine import IllegalCommand
from wight_engine.message import Message
from wight_engine.types import Json
from wight_engine.wording import say, template

LISTS: dict[type, Message] = {
    str: template("a list of at most {most} names"),
    list: template("a list of at most {most} lists"),
    dict: template("a list of at most {most} objects"),
}


def malformed(key: str, wanted: str, value: Any) -> IllegalCommand:
    if value is None:
        # Translators: of an action in a file. {wanted} is such as "a whole number".
        return IllegalCommand(
            "malformed_command", say("Its `{key}` must be {wanted}, and is missing.", key=key, wanted=wanted)
        )
    return IllegalCommand(
        "malformed_command",
        say("Its `{key}` must be {wanted}, and is {value}.", key=key, wanted=wanted, value=quoted(value)),
    )


def text(action: Json, key: str) -> str:
    if not isinstance(value := action.get(key), str):
        raise malformed(key, say("text"), value)
    return value


def number(action: Json, key: str) -> int:
    if type(value := coerce_integer(action.get(key))) is not int:
        raise malformed(key, say("a whole number"), value)
    return value


def all_are(kind: type, values: Iterable[Any]) -> bool:
    return set(map(type, values)) <= {kind}


def items(action: Json, key: str, kind: type, most: int) -> list[Any]:
    value = action.get(key)
    if not isinstance(value, list) or len(value) > most or not all_are(kind, value):
        raise malformed(key, LISTS[kind].format(most=most), value)
    return value


def copy_of(action: Json, key: str) -> tuple[str, str]:
    """For a field such as `57-1`: that text, and the name of the piece that it is a copy of, `57`."""
    name, _, index = (copy := text(action, key)).rpartition("-")
    if not (name and index.isdecimal()):
        raise malformed(key, say("a name and a number joined by a hyphen"), copy)
    return copy, name
