"""Where the lines of a batch go: into its summary and, one whole line at a time, into a file."""

import json
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import FileIO
from pathlib import Path
from typing import Self

from wight.batches.batch import seated
from wight.batches.summary import Summary
from wight.types import GameLine


class CannotResume(ValueError):
    """The results file holds games that this batch neither plays again nor follows."""


class Results:
    """A file that ends just before game `first` is continued, and its lines count in the summary.

    A batch that starts at 0 or at the file's first game replaces it, on writing its first line. Any other raises
    `CannotResume`, so that a mistyped `first` destroys no results.
    """

    def __init__(self, bots: Sequence[str], first: int, path: Path | None = None) -> None:
        self.summary = Summary(bots)
        self.next_index = first
        self._kept: int | None = None  # the size to which the file is still to be cut
        if path and path.is_file():
            self._kept = self._read_earlier(path, list(bots)) if first else 0
        self._file = FileIO(path, "a") if path else None

    def add(self, line: GameLine) -> None:
        with _uninterrupted():
            if self._file:
                if self._kept is not None:
                    self._file.truncate(self._kept)
                    self._kept = None
                unwritten = json.dumps(line).encode() + b"\n"
                while unwritten:
                    unwritten = unwritten[self._file.write(unwritten) :]
            self.summary.add(line)
            self.next_index = line["index"] + 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._file:
            self._file.close()

    def _read_earlier(self, path: Path, bots: list[str]) -> int:
        """Returns the size of the lines that stay."""
        size, last = 0, None
        with path.open("rb") as file:
            for number, text in enumerate(file, 1):
                if last is not None and not text.endswith(b"\n"):
                    break  # torn by a full disk or a power cut
                try:
                    line = json.loads(text)
                    if last is None and line["index"] == self.next_index:
                        return 0
                    if line["bots"] != seated(bots, line["index"]) or not text.endswith(b"\n"):
                        raise ValueError
                    self.summary.add(line)
                except (ValueError, LookupError, TypeError, RecursionError):
                    raise CannotResume(f"Line {number} of {path} is not a game between these bots.") from None
                size, last = size + len(text), line["index"]
        if last is not None and last + 1 != self.next_index:
            raise CannotResume(
                f"{path} ends with game {last}, so the first game must be {last + 1}, not {self.next_index}. "
                "A shard needs a file of its own."
            )
        return size


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Puts Ctrl-C off until the end, so that the file, the summary and the place to resume at always agree."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    caught: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, frame: caught.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
        if callable(signal.getsignal(number))
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])
