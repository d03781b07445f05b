"""The sentence for a thing of the game, in any language."""

from collections.abc import Mapping
from typing import Any

from wight.languages import ENGLISH, spoken, translated
from wight_engine.views.effects import retold
from wight_engine.views.hints import retold_hint


def describe(thing: Mapping[str, object] | Exception | str, language: str = ENGLISH) -> str:
    """The sentence for an event, a hint or a refusal, in one of the `LANGUAGES`. Raises `ValueError` for another.

    An event or a hint may have been through JSON. A refusal is an exception, a problem of `quote` or an explanation,
    as this process made it.
    """
    return translated(_sentence(thing), spoken(language))


def _sentence(thing: object) -> str:
    try:
        found = _retold(thing) if isinstance(thing, Mapping) else getattr(thing, "message", thing)
    except KeyError as missing:
        raise TypeError(f"This is no event, hint or refusal of the rules: it has no {missing}.") from None
    if not isinstance(found, str):
        raise TypeError(f"A value of type {type(thing).__name__} is no event, hint or refusal.")
    return found


def _retold(thing: Any) -> object:
    if "effects" in thing and "code" in thing:
        return retold_hint(thing)["text"]
    return retold(thing)["text"] if "type" in thing else thing.get("text", thing.get("message"))
