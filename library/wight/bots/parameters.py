"""The parameters in a bot's name, as in `planner:steps=3000`, and the bounds within which a server takes them."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress

from wight_engine.wording import joined, say

# The least and the most of a number, or a list of the values that are allowed.
Bounds = tuple[float, float] | list[str] | list[bool]

_PARAMETER = re.compile(r":([^\W\d]\w*)=")
_NUMBER = re.compile(r"[-+]?[0-9.][0-9_.]*(e[-+]?[0-9]+)?", re.IGNORECASE)
_WORDS = {"True": True, "False": False, "None": None}


def split_name(name: str) -> tuple[str, dict[str, object]]:
    """The bot's own name, and its keyword arguments. Raises `ValueError`."""
    bot, *rest = _PARAMETER.split(name)
    parameters = {key: _value(text) for key, text in zip(rest[::2], rest[1::2], strict=True)}
    if 2 * len(parameters) != len(rest):
        raise ValueError(say("{name} gives a parameter twice.", name=name))
    return bot, parameters


def check_bounds(bot: str, parameters: Mapping[str, object], bounds: Mapping[str, Bounds]) -> None:
    """Raises `ValueError`."""
    for key, value in parameters.items():
        if key not in bounds:
            # Translators: the parameters that a bot takes.
            taken = joined(bounds, ", ") or say("none")
            raise ValueError(
                say(
                    "{bot} takes no parameter {key} on a server. It takes: {taken}.",
                    bot=bot,
                    key=repr(key),
                    taken=taken,
                )
            )
        if not _is_within(value, bounds[key]):
            allowed = in_words(bounds[key])
            raise ValueError(
                say(
                    "On a server, {bot}'s {key} must be {allowed}, not {value}.",
                    bot=bot,
                    key=key,
                    allowed=allowed,
                    value=repr(value),
                )
            )


def in_words(bounds: Bounds) -> str:
    if isinstance(bounds, list):
        return say("one of {choices}", choices=joined(map(str, bounds), ", "))
    least, most = bounds
    if _is_whole(bounds):
        return say("a whole number from {least} to {most}", least=least, most=most)
    return say("a number from {least} to {most}", least=least, most=most)


def _is_within(value: object, bounds: Bounds) -> bool:
    if isinstance(bounds, list):
        return any(type(value) is type(allowed) and value == allowed for allowed in bounds)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return False
    return bounds[0] <= value <= bounds[1] and (isinstance(value, int) or not _is_whole(bounds))


def _is_whole(bounds: tuple[float, float]) -> bool:
    return all(isinstance(end, int) for end in bounds)


def _value(text: str) -> object:
    """A number, a constant or JSON. Anything else is text."""
    for read in (int, float) if _NUMBER.fullmatch(text) else (json.loads,):
        with suppress(ValueError, RecursionError):
            return read(text)
    return _WORDS.get(text, text)
