"""Where the lines of a batch go: into its summary and, one whole line at a time, into a file."""

import signal
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self

from wight.batches.batch import Batch
from wight.batches.experiment import differences
from wight.batches.files import BadResults, LinesFile, results_file
from wight.batches.files.rows import row_of
from wight.batches.play import play_game
from wight.batches.seating import seated
from wight.batches.summary import Summary
from wight.output import HOW_TO_OVERWRITE, has_content
from wight.types import Experiment, GameLine

_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError)


class CannotResume(ValueError):
    """The file holds something that this batch neither plays again nor follows. It is left as it is."""


class Results:
    """Games `first` to `stop` of one `experiment`. What an existing file has is lost only by `overwrite`.

    A file of the same bots and experiment that ends just before game `first` is continued, and its lines count in the
    summary. With `resume`, so is one that has game `first`: see `next_index`. If the batch plays all of such a file's
    games again, they must come out the same. Anything else raises `CannotResume`.
    """

    def __init__(
        self,
        bots: Summary | Sequence[str],
        first: int,
        path: Path | None = None,
        *,
        stop: int = 0,
        experiment: Experiment | None = None,
        resume: bool = False,
        overwrite: bool = False,
    ) -> None:
        self.summary = bots if isinstance(bots, Summary) else Summary(bots)
        self.next_index = first
        self.revision: int | None = None  # of the last game that the file already has
        self._path, self._stop, self._experiment = path, stop, experiment
        self._file = results_file(path) if path else None
        self._repeated: dict[int, int] = {}  # by index, the `_fingerprint` of each game that is played again
        self.without_seed: GameLine | None = None  # a finished game that does not say its experiment
        if self._file:
            self._file.open(keep=any(self._sizes()) and self._keep(self._file, resume, overwrite))
        self._sizes_at_start: list[int] | None = self._sizes()

    @property
    def first_missing(self) -> int:
        """Where a later batch would continue the file."""
        return max(self._repeated, default=self.next_index - 1) + 1

    def rest_of(self, batch: Batch) -> Batch | None:
        """The games still to play, under the revision of the rules that the file has.

        Raises `UnknownRevision`, or `CannotResume` for a file that records no seed, if its games prove to be others.
        """
        games = batch.indexes.stop - self.next_index
        if games <= 0 or self.summary.is_decided:
            return None
        if old := self.without_seed:
            again = play_game(replace(batch, revision=old.get("revision") or batch.revision), old["index"])
            if any(again.get(key) != old.get(key) for key in ("scores", "commands")):
                raise CannotResume(
                    f"{self._path} records no seed, and its game {old['index']} now comes out otherwise: "
                    "the seed, the rules or a bot is not the same. Choose another name."
                )
        if games == batch.games and self.revision in (None, batch.revision):
            return batch
        return replace(batch, first=self.next_index, games=games, revision=self.revision or batch.revision)

    def take(self, lines: Generator[GameLine, None, None], on_line: Callable[[GameLine], object] | None = None) -> None:
        with closing(lines):
            for line in lines:
                self.add(line)
                if on_line:
                    on_line(line)
                if self.summary.is_decided:
                    return

    def add(self, line: GameLine) -> None:
        with _uninterrupted():
            if (index := line["index"]) in self._repeated:
                if self._repeated.pop(index) != _fingerprint(line):
                    raise CannotResume(f"{self._path} has another result for game {index}. {HOW_TO_OVERWRITE}")
            elif self._file:
                if self._sizes_at_start and self._sizes_at_start != self._sizes():
                    LinesFile.close(self._file)  # Parquet's own `close` would take away the other's lines
                    self._file = None
                    raise CannotResume(f"Another program is writing {self._path}. Choose another name.")
                self._sizes_at_start = None
                self._file.add(line)
            self.summary.add(line)
            self.next_index = index + 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._file:
            self._file.close()

    def _sizes(self) -> list[int]:
        """Parquet has a second file for its lines."""
        paths = (self._path, self._file.path) if self._path and self._file else ()
        return [path.stat().st_size if has_content(path) else 0 for path in paths]

    def _keep(self, file: LinesFile, resume: bool, overwrite: bool) -> bool:
        """Says whether what the file has stays."""
        first, may_replace = self.next_index, overwrite and not resume
        if may_replace and not first:
            return False
        try:
            indexes = self._indexes(file)
            if not indexes and resume:  # a table's heading, whose first row was never written
                return False
            if not indexes:
                raise CannotResume(f"{self._path} exists, and has no game.")
            low, high = min(indexes), max(indexes)
            has_gaps = len(indexes) <= high - low
            if first == high + 1 or (resume and low <= first <= high and not has_gaps):
                self._count(file, high)
                return True
            if may_replace:
                return False
            if has_gaps:
                missing = next(index for index in range(low, high) if index not in indexes)
                raise CannotResume(f"{self._path} lacks game {missing}, and can be continued only from {high + 1}.")
            if first != low:
                raise CannotResume(
                    f"{self._path} ends with game {high}, so the first game must be {high + 1}, not {first}. "
                    "A shard needs a file of its own."
                )
            self._repeated = {line["index"]: _fingerprint(line) for line in file.read() if "seed" in line}
            if high >= self._stop or len(self._repeated) < len(indexes):
                raise CannotResume(f"{self._path} has games {low} to {high}, which --resume would keep.")
        except CannotResume as error:
            if may_replace:
                return False
            raise CannotResume(str(error) if resume else f"{error} {HOW_TO_OVERWRITE}") from None
        return True

    def _indexes(self, file: LinesFile) -> set[int]:
        """Of the file's games, which must all be this batch's."""
        indexes: set[int] = set()
        trial = Summary(self.summary.names, self.summary.table_size)
        try:
            for line in file.read():
                index = line["index"]
                if line["bots"] != seated(trial.names, index, trial.table_size):
                    raise ValueError
                if self._experiment and (found := differences(line, self._experiment)):
                    raise CannotResume(f"{self._path} is of another batch, with {'; '.join(found)}.")
                if index in indexes:
                    raise CannotResume(f"{self._path} has game {index} twice.")
                trial.add(line)
                indexes.add(index)
        except CannotResume:
            raise
        except BadResults as error:
            raise CannotResume(str(error)) from None
        except _MALFORMED:
            raise CannotResume(f"Line {len(indexes) + 1} of {self._path} is not a game between these bots.") from None
        return indexes

    def _count(self, file: LinesFile, last: int) -> None:
        for line in file.read():
            self.summary.add(line)
            if "seed" not in line and "scores" in line:
                self.without_seed = self.without_seed or line
            if line["index"] == last:
                self.revision, self.next_index = line.get("revision"), last + 1


def _fingerprint(line: GameLine) -> int:
    """The same for a line and for what any format reads back of it."""
    cells = ((name, cell) for name, cell in row_of(line).items() if cell is not None)
    return hash(frozenset((name, str(cell).removesuffix(".0")) for name, cell in cells))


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
