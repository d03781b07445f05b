"""The order in which pending work is served: urgent work first, and its owners in turn.

A fair queue's order lives beside its tasks in the broker, which is never a Cluster. Like them it may be lost at any
time, since the work stays in the outbox and the sweep puts it back.
"""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import orjson

from wight_service.model.work import Work
from wight_service.store.keys import digest

# Whose request or work is being served. Work that names no owner is theirs.
current_owner: ContextVar[str | None] = ContextVar("current_owner", default=None)


class Ticket(NamedTuple):
    """A piece of work, and the id of the request that caused it."""

    work: Work
    request_id: str | None = None


class FairQueues:
    """`client` gives the connection to the broker. Any call may raise REDIS_ERRORS."""

    def __init__(self, client: Callable[[], Any]) -> None:
        self._client = client

    def join(self, ticket: Ticket) -> bool:
        """Work that is waiting already keeps its place. Says whether the queue needs one more task."""
        work = ticket.work
        piece = orjson.dumps([work.name, work.owner, work.is_urgent, ticket.request_id])
        return bool(self._run("join", work.queue, work.name, digest(work.owner), int(work.is_urgent), piece))

    def take(self, queue: str, but_not: Iterable[str | None] = (), waited_seconds: float = 0) -> Ticket | None:
        """The next work, of an owner who is not in `but_not` and has not been served for `waited_seconds`."""
        piece = self._run("take", queue, int(waited_seconds * 1_000_000), *map(digest, but_not))
        if not piece:
            return None
        name, owner, is_urgent, request_id = orjson.loads(piece)
        return Ticket(Work(queue, name, owner, is_urgent), request_id)

    def _run(self, script: str, queue: str, *arguments: object) -> Any:
        keys = [f"wight:line:{queue}:{part}" for part in ("urgent", "others", "order", "waiting")]
        return self._client().eval(_source(script), len(keys) + 1, *keys, queue, *arguments)


@cache
def _source(script: str) -> str:
    folder = files(__name__)
    return (folder / "lanes.lua").read_text() + (folder / f"{script}.lua").read_text()
