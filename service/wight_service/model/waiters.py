"""Who holds a waiting request."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

# Given a function, it calls that if the client hangs up while the block runs.
HangUpWatch = Callable[[Callable[[], None]], AbstractContextManager[object]]


@dataclass(frozen=True, slots=True)
class Waiter:
    """`sender` and `is_local` are those of the request's credentials."""

    sender: str
    is_local: bool
    on_hang_up: HangUpWatch = nullcontext


IN_PROCESS = Waiter("this process", is_local=True)
