"""Who holds a waiting request."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

# Given a function, it calls that if the client hangs up while the block runs.
HangUpWatch = Callable[[Callable[[], None]], AbstractContextManager[object]]


@dataclass(frozen=True, slots=True)
class Waiter:
    """`sender` is that of the request's credentials."""

    sender: str
    on_hang_up: HangUpWatch = nullcontext


IN_PROCESS = Waiter("this process")
