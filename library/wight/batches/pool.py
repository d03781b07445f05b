"""Games on several cores.

The standard library's pools cannot stop a busy process, or say which task a dead one had. Here a bot that takes
its process down costs one game, and so does one that never answers.
"""

import multiprocessing
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from time import monotonic
from typing import Any, NamedTuple

from wight.batches.clock import CELLS, Clock
from wight.batches.groups import HAS_GROUPS, Group
from wight.types import Command, GameLine
from wight_engine import InvalidSetup

# Takes the game's index, its clock, and a function that keeps a command in case the process is lost.
Play = Callable[[int, Clock, Callable[[Command], object]], GameLine]

# How far each process may get ahead of the oldest unfinished game. It bounds the lines held back.
LEAD = 256
# A fork knows the classes of a notebook or a function, and starts at once. Elsewhere it is unsafe.
START_METHOD = "fork" if sys.platform == "linux" and hasattr(os, "fork") else "spawn"
CLOCK_CHECK_SECONDS = 0.05
# A process whose games are this quick is given several, or it would often stand waiting for the next.
QUICK_SECONDS, QUEUED = 0.05, 3
# Cells after a clock's own. They keep two processes' clocks, which change at every move, out of one cache line.
PADDING = 16
# Windows waits for 63 handles at most.
MOST_JOBS = 61 if sys.platform == "win32" else sys.maxsize


class Loss(NamedTuple):
    """A game whose process ended or, if it `is_late`, was ended. `move` is the clock's."""

    game: int
    exit_code: int
    move: tuple[int, int] | None
    is_late: bool
    kept: list[Command]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_in_order(
    play: Play, indexes: range, jobs: int, move_seconds: float | None, lost: Callable[[Loss], GameLine]
) -> Generator[GameLine, None, None]:
    """The line that `play` gives for each index or, if its process is lost, the one that `lost` gives."""
    workers: dict[Any, Worker] = {}
    ready: dict[int, GameLine] = {}
    unplayed, jobs = indexes.start, min(jobs, MOST_JOBS)
    returned: list[int] = []  # games that waited in a process that was lost

    def worker_with_room() -> Worker | None:
        if len(workers) < jobs and all(worker.games for worker in workers.values()):
            new = Worker(play, move_seconds, list(workers))
            workers[new.pipe] = new
        with_room = (worker for worker in workers.values() if worker.has_room)
        return min(with_room, key=lambda worker: len(worker.games), default=None)

    try:
        for due in indexes:
            while True:
                while returned and (free := worker_with_room()):
                    free.give(returned.pop(0))
                while unplayed < min(indexes.stop, due + LEAD * jobs) and (free := worker_with_room()):
                    free.give(unplayed)
                    unplayed += 1
                if due in ready:
                    break
                for pipe in _to_look_at(list(workers), move_seconds):
                    worker = workers[pipe]
                    waiting, late = len(worker.games), worker.clock.move if worker.clock.is_overdue else None
                    is_alive = worker.take(ready)
                    if not waiting or len(worker.games) < waiting:
                        late = None  # the clock may have been that of a game which has now ended
                    if late or not is_alive:
                        exit_code = workers.pop(pipe).stop()
                        if worker.games:
                            game, move = worker.games.popleft(), late or worker.clock.move
                            ready[game] = lost(Loss(game, exit_code, move, bool(late), worker.kept))
                            returned += worker.games
            yield ready.pop(due)
    finally:
        for worker in workers.values():
            worker.stop()


def _to_look_at(pipes: list[Any], move_seconds: float | None) -> list[Any]:
    """Waits until a process has sent something, or until it is time to look at every clock."""
    readable = wait(pipes, CLOCK_CHECK_SECONDS if move_seconds else None)
    return pipes if move_seconds else readable


class Worker:
    """A process that plays one game at a time. Whatever processes its bots start end with it."""

    def __init__(self, play: Play, move_seconds: float | None, other_pipes: list[Connection]) -> None:
        context: Any = multiprocessing.get_context(START_METHOD)
        if START_METHOD != "fork":
            _require_picklable(play)
        self.games: deque[int] = deque()  # the first is being played
        self._is_quick, self._started = False, 0.0
        self.kept: list[Command] = []
        self.clock = Clock(move_seconds, context.RawArray("d", len(CELLS) + PADDING))
        self._group = Group() if HAS_GROUPS else None
        self.pipe, far_end = context.Pipe()
        arguments = (play, self.clock, far_end, [self.pipe, *other_pipes], self._group and self._group.id)
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        self._process.start()
        far_end.close()

    @property
    def has_room(self) -> bool:
        return len(self.games) < (QUEUED if self._is_quick else 1)

    def give(self, index: int) -> None:
        if not self.games:
            self._started = monotonic()
        self.games.append(index)
        with suppress(ConnectionError):  # `take` will find it dead
            self.pipe.send(index)

    def take(self, ready: dict[int, GameLine]) -> bool:
        """Reads what it has sent, and says whether it is alive. Raises what playing raised."""
        while True:
            try:
                if not self.pipe.poll():  # on Windows, even this raises once the process is dead
                    return True
                answer: GameLine | list[Command] | Exception = self.pipe.recv()
            except (EOFError, OSError):
                self._process.join(timeout=5)  # for its own exit code
                return False
            if isinstance(answer, Exception):
                raise answer
            if isinstance(answer, list):
                self.kept += answer
            else:
                ready[self.games.popleft()], self.kept, now = answer, [], monotonic()
                self._is_quick, self._started = now - self._started < QUICK_SECONDS, now

    def stop(self) -> int:
        self._process.kill()
        if self._group:
            self._group.kill()
        self._process.join()
        self.pipe.close()
        return int(self._process.exitcode)


def _require_picklable(play: Play) -> None:
    try:
        pickle.dumps(play)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        advice = "Define it at the top of a module, or play with jobs=1 and no time limit."
        raise InvalidSetup("bad_batch", f"A bot or measure cannot be sent to a process: {error}. {advice}") from None


def _serve(play: Play, clock: Clock, pipe: Connection, parents_pipes: list[Connection], group: int | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    multiprocessing.current_process().daemon = False  # or a bot could not start processes
    for inherited in parents_pipes:  # or the parent's death would go unnoticed
        inherited.close()
    if group:
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # the terminal sees the group as a job in the background
        os.setpgid(0, group)
        # A bot's process that held the pipe would hide the death of this one.
        os.set_inheritable(pipe.fileno(), False)
        os.register_at_fork(after_in_child=pipe.close)
    with suppress(EOFError, ConnectionError):
        while True:
            index = pipe.recv()
            try:
                answer: GameLine | Exception = play(index, clock, lambda command: pipe.send([command]))
            except Exception as error:
                answer = error
            sys.stdout.flush()  # a bot's prints, which `stop` would lose
            pipe.send(answer)
