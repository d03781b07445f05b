"""Where long work may pause. An API process then serves its other requests; in any other, nothing happens."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

# Makes the function that one piece of work calls between its steps.
pacer_factory: ContextVar[Callable[[], Callable[..., None]]] = ContextVar("pacer", default=lambda: lambda *_: None)


def pacer() -> Callable[..., None]:
    return pacer_factory.get()()


def paced(items: Iterable[Item]) -> Iterator[Item]:
    """The items, with a pause now and then."""
    pace = pacer()
    for item in items:
        yield item
        pace()
