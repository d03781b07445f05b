"""Reading stored JSON that an earlier or a later release wrote."""

from collections.abc import Callable, Sequence
from typing import Any

import orjson

from wight_engine.wording import say
from wight_service.errors import too_new

# Turns the data of one format into that of the next. The first step of a list reads format 1.
Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


def latest_format(upgrades: Sequence[Upgrade]) -> int:
    return len(upgrades) + 1


def upgraded(stored: bytes, upgrades: Sequence[Upgrade], what: str) -> Any:
    """The data in the latest format. Raises Unavailable if a later release wrote it."""
    data = orjson.loads(stored)
    number = data.get("format", 1)
    if number > latest_format(upgrades):
        # Translators: {what} is such as "a game".
        raise too_new(say("{what} of storage format {number}", what=what, number=number))
    for upgrade in upgrades[number - 1 :]:
        data = upgrade(data)
    return data
