"""A process beside an API process, for work that would hold up its event loop or swell its memory."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar, cast

from wight_api.scheduling.semaphores import SenderSemaphore

Result = TypeVar("Result")


class ChildProcess:
    """Starts at its first call, and stays for the next. It makes one call at a time, and senders take turns."""

    def __init__(self) -> None:
        self._next_of_sender, self._busy = SenderSemaphore(1), threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, sender: str, function: Callable[..., Result], *arguments: object) -> Result:
        """Returns or raises what the function does in the child."""
        with self._next_of_sender.take(sender), self._busy:
            if self._process is None or self._process.poll() is not None:
                # -P keeps the working folder from hiding modules of ours.
                command = [sys.executable, "-P", "-m", __name__]
                self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            try:
                _send((function, arguments), cast(IO[bytes], self._process.stdin))
                result, error = pickle.load(cast(IO[bytes], self._process.stdout))
            except BaseException:  # its answer must not reach the next caller
                self._process.kill()
                self._process.wait()
                raise
        if error:
            raise error
        return cast(Result, result)


# One game file is parsed and played at a time.
file_reader = ChildProcess()


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _answer(function: Callable[..., Any], arguments: Any) -> tuple[Any, Exception | None]:
    try:
        return function(*arguments), None
    except Exception as error:
        return None, error


if __name__ == "__main__":
    os.nice(10)
    # It ends when its parent does, which first finishes the requests that it has.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    with suppress(EOFError, BrokenPipeError):
        while True:
            _send(_answer(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
