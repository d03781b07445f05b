"""A piece of work for a worker."""

from collections.abc import Callable
from dataclasses import dataclass, field

from wight_service.model.credentials import key_sender
from wight_service.model.records import Record


@dataclass(frozen=True, slots=True)
class Work:
    """One piece of work. The name is the id of a game (to fold, or to move in) or of a job, or `<batch>/<part>`.

    `owner` and `is_urgent` only decide its place in a fair queue. An owner is named as `Credentials.sender` is.
    """

    queue: str
    name: str
    owner: str | None = field(default=None, compare=False)
    is_urgent: bool = field(default=False, compare=False)

    @classmethod
    def of_bots(cls, game_id: str, record: Record) -> "Work":
        """The turns of a game's bots and standing orders, which are urgent if a person sits at the table."""
        return cls("bots", game_id, key_sender(record.owner), record.has_people)


# Asks for a task soon. It never blocks or raises. If it loses the task, the sweep finds the work in the outbox.
Notify = Callable[[Work], None]
