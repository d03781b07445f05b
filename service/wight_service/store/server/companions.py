"""A read that travels with other calls, since a round trip costs far more than a command."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, Self

from wight_service.store.server.connection import Command


class Companion:
    """Within its `with` block, it follows each script and each `ask_all`, so its reply is never older than theirs."""

    def __init__(
        self, current: "ContextVar[Companion | None]", command: Command, ask: Callable[[Command], Any]
    ) -> None:
        self._current, self.command, self._ask = current, command, ask
        self._replies: list[Any] = []

    def __enter__(self) -> Self:
        self._earlier = self._current.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        self._current.reset(self._earlier)

    def note(self, reply: Any) -> None:
        self._replies = [] if isinstance(reply, Exception) else [reply]

    def reply(self) -> Any:
        """The latest. With none, as on a Cluster, where the key may be on another node, it asks now."""
        return self._replies[0] if self._replies else self._ask(self.command)
