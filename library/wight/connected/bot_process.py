"""A bot in a process of its own, so that one which crashes or never answers costs only that move."""

import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections import deque
from contextlib import suppress
from functools import lru_cache, partial
from multiprocessing.connection import Connection
from random import Random
from typing import Any

from wight.batches.groups import HAS_GROUPS, Group
from wight.bots.registry import UnknownBot, description_of, load_bot
from wight.types import Command
from wight_engine import Game, IllegalCommand, canonical_command

LOADING_SECONDS = 600
BOTS_KEPT = 64
GRACE_SECONDS = 0.5
MOVES_TIMED = 100


class BotFailed(Exception):
    """The message goes on from the bot's name: "crashed: …"."""


class BotProcess:
    """For one thread. It starts when it is first needed, and again after it has died."""

    def __init__(self, bot: str, move_seconds: float) -> None:
        self._bot, self._move_seconds = bot, move_seconds
        self._running: tuple[Any, Any, Group | None] | None = None
        self._closed = threading.Event()
        self._took: deque[float] = deque(maxlen=MOVES_TIMED)

    @property
    def slowest_seconds(self) -> float:
        """Of its latest moves. For any thread."""
        return max(self._took.copy(), default=0)

    def start(self) -> str:
        """Gives the first line of the bot's docstring. Raises `BotFailed`."""
        context, group = multiprocessing.get_context("spawn"), Group() if HAS_GROUPS else None
        pipe, far_end = context.Pipe()
        process = context.Process(target=_serve, args=(self._bot, far_end, group and group.id), daemon=True)
        process.start()
        far_end.close()
        self._running = process, pipe, group
        try:
            return str(self._exchange(None, LOADING_SECONDS))
        except BotFailed:
            self._stop()
            raise

    def decide(self, game_id: str, game: Game, seed: str) -> Command:
        """A legal command. Raises `BotFailed`."""
        if self._closed.is_set():
            raise SystemExit
        if not self._running:
            self.start()
        began = time.monotonic()
        try:
            command: Command = self._exchange((game_id, game, seed), self._move_seconds)
        finally:
            self._took.append(time.monotonic() - began)
        return command

    def close(self) -> None:
        """For any thread. One that waits for a move ends, since the bot has not failed at it."""
        self._closed.set()
        self._stop()

    def _stop(self) -> int | None:
        """Also ends the processes that the bot has started. Gives its exit code."""
        running, self._running = self._running, None
        if not running:
            return None
        process, pipe, group = running
        process.kill()
        if group:
            group.kill()
        process.join()
        pipe.close()
        return int(process.exitcode or 0)

    def _exchange(self, question: object, seconds: float) -> Any:
        assert self._running
        process, pipe, _ = self._running
        try:
            if question:
                pipe.send(question)
            if not pipe.poll(seconds):
                self._stop()
                raise BotFailed(f"took more than {seconds:g} s.")
            answer = pipe.recv()
        except (EOFError, OSError):
            if self._closed.wait(GRACE_SECONDS):  # a service manager signals every process at once
                raise SystemExit from None
            process.join(timeout=5)  # for its own exit code
            raise BotFailed(f"ended its process, with the status {self._stop()}.") from None
        if isinstance(answer, BotFailed):
            raise answer
        return answer


def _serve(name: str, pipe: Connection, group: int | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    multiprocessing.current_process().daemon = False  # or a bot could not start processes
    if group:
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # the terminal sees the group as a job in the background
        os.setpgid(0, group)
        # A bot's process that held the pipe would hide the death of this one.
        os.set_inheritable(pipe.fileno(), False)
        os.register_at_fork(after_in_child=pipe.close)
    try:
        make = load_bot(name)
    except UnknownBot as error:
        return pipe.send(BotFailed(f"cannot be loaded. {error}"))
    pipe.send(str(description_of(make.func if isinstance(make, partial) else make)))
    seated = lru_cache(BOTS_KEPT)(lambda game_id, player: make())
    with suppress(EOFError, ConnectionError):
        while True:
            game_id, game, seed = pipe.recv()
            pipe.send(_decision(partial(seated, game_id, game.player), game, seed))


def _decision(bot: partial[Any], game: Game, seed: str) -> Command | BotFailed:
    try:
        command = bot().decide(game.copy(), Random(seed))
    except (Exception, SystemExit) as error:
        return BotFailed("crashed.\n" + "".join(traceback.format_exception(error)).rstrip())
    try:
        game.apply(command)
    except IllegalCommand as error:
        return BotFailed(f"played an illegal command ({error.code}): {error.message}")
    return canonical_command(command)
