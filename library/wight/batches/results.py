"""Where the lines of a batch go: into its summary and, one whole line at a time, into a file."""

import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self

from wight.batches.batch import Batch
from wight.batches.files import LinesFile, results_file
from wight.batches.seating import seated
from wight.batches.summary import Summary
from wight.types import GameLine


class CannotResume(ValueError):
    """The results file holds games that this batch neither plays again nor follows."""


class Results:
    """A file that ends just before game `first` is continued, and its lines count in the summary.

    A batch that starts at 0 or at the file's first game replaces it, on writing its first line. Any other raises
    `CannotResume`, so that a mistyped `first` destroys no results. With `resume`, a file that has game `first` is
    continued wherever it ends: see `next_index`.
    """

    def __init__(
        self, bots: Summary | Sequence[str], first: int, path: Path | None = None, *, resume: bool = False
    ) -> None:
        self.summary = bots if isinstance(bots, Summary) else Summary(bots)
        self.next_index = first
        self.revision: int | None = None  # of the last game that the file already has
        self._file = results_file(path) if path else None
        if path and self._file:
            may_continue = (first > 0 or resume) and self._file.exists()
            self._file.open(keep=may_continue and self._read_earlier(path, self._file, resume))

    def rest_of(self, batch: Batch) -> Batch | None:
        """The games still to play, under the revision of the rules that the file has. Raises `UnknownRevision`."""
        games = batch.indexes.stop - self.next_index
        if games <= 0:
            return None
        if games == batch.games and self.revision in (None, batch.revision):
            return batch
        return replace(batch, first=self.next_index, games=games, revision=self.revision or batch.revision)

    def add(self, line: GameLine) -> None:
        with _uninterrupted():
            if self._file:
                self._file.add(line)
            self.summary.add(line)
            self.next_index = line["index"] + 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._file:
            self._file.close()

    def _read_earlier(self, path: Path, file: LinesFile, resume: bool) -> bool:
        """Says whether there are lines that stay."""
        number, start, last = 1, None, None
        try:
            for line in file.read():
                if start is None and (start := line["index"]) == self.next_index and not resume:
                    return False
                if line["bots"] != seated(self.summary.names, line["index"], self.summary.table_size):
                    raise ValueError
                self.summary.add(line)
                number, last, self.revision = number + 1, line["index"], line.get("revision")
        except (ValueError, LookupError, TypeError, ArithmeticError):
            raise CannotResume(f"Line {number} of {path} is not a game between these bots.") from None
        if start is None or last is None:
            return False
        if resume and start <= self.next_index <= last:
            self.next_index = last + 1
        if last + 1 != self.next_index:
            raise CannotResume(
                f"{path} ends with game {last}, so the first game must be {last + 1}, not {self.next_index}. "
                "A shard needs a file of its own."
            )
        return True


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
