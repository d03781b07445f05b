"""An operator's long task on several cores. Each process has a service of its own."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from typing import TypeVar

from wight.batches.pool import START_METHOD
from wight_service.service import Service
from wight_service.settings import Settings

Item = TypeVar("Item")
Result = TypeVar("Result")

CHUNK = 16

_own: Service


def in_chunks(
    service: Service, work: Callable[[Service, list[Item]], Result], items: Iterable[Item], jobs: int
) -> Iterator[Result]:
    """What `work` gives for each few items, in order. It reads only a little ahead, and raises what `work` raises."""
    rest = iter(items)
    chunks = iter(lambda: list(islice(rest, CHUNK)), [])
    first = list(islice(chunks, 2))
    if jobs == 1 or len(first) < 2:
        yield from (work(service, chunk) for chunk in chain(first, chunks))
        return
    given = service.settings, service.database.is_closing
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context(START_METHOD), _start, given)
    pending: deque[Future[Result]] = deque()
    try:
        for chunk in chain(first, chunks):
            pending.append(pool.submit(_do, work, chunk))
            if len(pending) > 2 * jobs:
                yield pending.popleft().result()
        yield from (each.result() for each in pending)
    finally:
        pool.shutdown(cancel_futures=True)


def _start(settings: Settings, is_closing: bool) -> None:
    global _own
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _own = Service(settings)
    _own.database.is_closing = is_closing


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(work: Callable[[Service, list[Item]], Result], chunk: list[Item]) -> Result:
    return work(_own, chunk)
