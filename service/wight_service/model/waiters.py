"""Who holds a waiting request."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

# The wait is its block. It calls the function that it is given if the client hangs up meanwhile.
WaitContext = Callable[[Callable[[], None]], AbstractContextManager[object]]


@dataclass(frozen=True, slots=True)
class Waiter:
    """`sender` and `is_local` are those of the request's credentials."""

    sender: str
    is_local: bool
    while_waiting: WaitContext = nullcontext


IN_PROCESS = Waiter("this process", is_local=True)
