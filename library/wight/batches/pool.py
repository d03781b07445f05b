"""Games on several cores.

The standard library's pools cannot stop a busy process, or say which task a dead one had. Here a bot that takes
its process down costs one game, and one that never answers can be interrupted.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from wight.types import GameLine

Play = Callable[[int], GameLine]

# How far each process may get ahead of the oldest unfinished game. It bounds the lines held back.
LEAD = 256
# A fork knows the classes of a notebook or a function, and starts at once. Elsewhere it is unsafe.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_in_order(
    play: Play, indexes: range, jobs: int, died: Callable[[int, int], GameLine]
) -> Generator[GameLine, None, None]:
    """`play(index)` for each index or, if that ended its process, `died(index, exit code)`."""
    workers: dict[Any, Worker] = {}
    ready: dict[int, GameLine] = {}
    unplayed = indexes.start
    try:
        for due in indexes:
            while True:
                idle = [worker for worker in workers.values() if worker.index is None]
                while unplayed < min(indexes.stop, due + LEAD * jobs) and (idle or len(workers) < jobs):
                    worker = idle.pop() if idle else Worker(play, list(workers))
                    workers[worker.pipe] = worker
                    worker.give(unplayed)
                    unplayed += 1
                if due in ready:
                    break
                for pipe in wait(list(workers)):
                    index, line = workers[pipe].index, workers[pipe].take()
                    if line is None:
                        exit_code = workers.pop(pipe).stop()
                    if index is not None:
                        ready[index] = line or died(index, exit_code)
            yield ready.pop(due)
    finally:
        for worker in workers.values():
            worker.stop()


class Worker:
    """A process that plays one game at a time."""

    def __init__(self, play: Play, other_pipes: list[Connection]) -> None:
        context: Any = multiprocessing.get_context(START_METHOD)
        self.index: int | None = None
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(play, far_end, [self.pipe, *other_pipes]), daemon=True)
        self._process.start()
        far_end.close()

    def give(self, index: int) -> None:
        self.index = index
        with suppress(ConnectionError):  # `take` will find it dead
            self.pipe.send(index)

    def take(self) -> GameLine | None:
        """The line of its game, or None if it has died. Raises what playing raised."""
        self.index = None
        try:
            answer: GameLine | Exception = self.pipe.recv()
        except (EOFError, ConnectionError):
            self._process.join(timeout=5)  # for its own exit code
            return None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def stop(self) -> int:
        self._process.kill()
        self._process.join()
        self.pipe.close()
        return int(self._process.exitcode)


def _serve(play: Play, pipe: Connection, parents_pipes: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for inherited in parents_pipes:  # or the parent's death would go unnoticed
        inherited.close()
    with suppress(EOFError, ConnectionError):
        while True:
            index = pipe.recv()
            try:
                answer: GameLine | Exception = play(index)
            except Exception as error:
                answer = error
            sys.stdout.flush()  # a bot's prints, which `stop` would lose
            pipe.send(answer)
