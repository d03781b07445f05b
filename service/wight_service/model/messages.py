"""A game's chat. It stands beside the log, so it never changes `version`."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Message:
    """`id` counts from 1 in each game. `player` is None for a host without a seat, and `version` is the game's."""

    id: int
    player: str | None
    text: str
    version: int
    at: int


class Messages(NamedTuple):
    """Some messages, oldest first, and the id after which the next ones come."""

    messages: list[Message]
    next: int
