"""Asking the store once, where every request under way would ask it the same."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Generic, TypeVar

T = TypeVar("T")


class SingleFlight(Generic[T]):
    def __init__(self) -> None:
        self._under_way: dict[Hashable, Future[T]] = {}

    def run(self, ask: Callable[[], T], about: Hashable = None) -> T:
        """Whoever comes while a call `about` the same is under way gets its result, or its error."""
        own: Future[T] = Future()
        if (first := self._under_way.setdefault(about, own)) is own:
            try:
                own.set_result(ask())
            except BaseException as error:
                own.set_exception(error)
            finally:
                del self._under_way[about]
        return first.result()
