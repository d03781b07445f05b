"""Reading the games of one experiment, and refusing what does not belong to it."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from pathlib import Path
from unicodedata import normalize

from wight.batches.experiment import differences
from wight.batches.files import BadResults, saved_file
from wight.batches.outcomes import identity
from wight.batches.seating import seated
from wight.types import GameLine

APART = "Keep each experiment in a file of its own. A report compares the files that it is given."
MOST_BOTS_UNSEEN = 64

Table = tuple[str, ...]


class OneExperiment:
    """Its games may have several seeds, and come in any order, but each comes once."""

    def __init__(self) -> None:
        self.is_torn = False
        self._first: GameLine | None = None  # the first that records its experiment, or else the first
        self._shared_seats: list[str] | None = None  # the bots of a table at which one has several seats
        self._tables: set[Table] = set()  # each in the order of its names
        self._seatings: set[tuple[int, Table]] = set()  # each with its index
        self._seen: set[tuple[int | None, int, int]] = set()

    def read(self, path: Path) -> Iterator[GameLine]:
        """Raises `BadResults`, `OSError`, or `ImportError` for Parquet without pyarrow."""
        file = saved_file(path)
        for line in file.read():
            if found := self._differences(line):
                raise BadResults(f"{path} mixes experiments: game {line['index']} has {'; '.join(found)}. {APART}")
            # Older results do not say their seed, so a game is only known to be there twice if it is the same again.
            key = (line.get("seed"), line["index"], 0 if "seed" in line else identity(line).game)
            if key in self._seen and ("seed" in line or "error" not in line):
                seed = f" of seed {line['seed']}" if "seed" in line else ""
                raise BadResults(
                    f"{path} has game {line['index']}{seed} twice. Was a file joined to itself, or to one with the "
                    f"same games? {APART}"
                )
            self._seen.add(key)
            if "seed" in line:
                self._seatings.add((line["index"], tuple(line["bots"])))
            yield line
        if len(self._tables) > 1 and self._seatings and not _is_tournament(self._seatings, len(min(self._tables))):
            one, other, *_ = (" and ".join(table) for table in sorted(self._tables))
            raise BadResults(f"{path} mixes experiments: it has the bots {one}, and also {other}. {APART}")
        self.is_torn = self.is_torn or file.is_torn

    def _differences(self, line: GameLine) -> list[str]:
        first = self._first = self._first or line
        found = rule_differences(line, first)
        if "seed" in line and "seed" not in first:
            self._first = line
        # Only a tournament's tables differ, and there no bot has two seats.
        self._tables.add(tuple(sorted(map(spelling, line["bots"]))))
        if len(set(line["bots"])) < len(line["bots"]):
            self._shared_seats = line["bots"]
        if self._shared_seats and len(self._tables) > 1 and not found:
            other = first["bots"] if line["bots"] is self._shared_seats else self._shared_seats
            found.append(f"the bots {' and '.join(line['bots'])}, not {' and '.join(other)}")
        return found


def _is_tournament(seatings: Set[tuple[int, Table]], size: int) -> bool:
    """Whether one list of bots gives each index its table. Some of the bots may not have played yet."""
    bots = {bot for _, table in seatings for bot in table}

    def fits(count: int) -> bool:
        names: dict[int, str] = {}
        for index, table in seatings:
            for place, bot in zip(seated(range(count), index, size), map(spelling, table), strict=True):
                if names.setdefault(place, bot) != bot or len(names) > len(bots):
                    return False
        return True

    return any(map(fits, range(size, len(bots) + MOST_BOTS_UNSEEN)))


def rule_differences(line: GameLine, other: GameLine) -> list[str]:
    """Phrases such as "3 players, not 2", for all that makes two experiments but the seed and the bots."""
    found = differences(line | {"seed": other["seed"]}, other) if "seed" in line and "seed" in other else []
    if len(line["bots"]) != len(other["bots"]):
        found.append(f"{len(line['bots'])} players, not {len(other['bots'])}")
    if "revision" in line and "revision" in other and line["revision"] != other["revision"]:
        found.append(f"rules revision {line['revision']}, not {other['revision']}")
    return found


def spelling(name: str) -> str:
    return normalize("NFKC", name).strip().casefold()


def respell_bots(lines: Sequence[GameLine]) -> None:
    """Names that differ only in case, padding or how an accent is stored are one bot, unless they share a table."""
    counts = Counter(bot for line in lines for bot in line["bots"])
    usual = {spelling(bot): normalize("NFC", bot).strip() for bot in sorted(counts, key=lambda bot: (counts[bot], bot))}
    if set(usual.values()) == counts.keys():
        return
    tables = {frozenset(line["bots"]) for line in lines}
    rivals = {key for table in tables for key, count in Counter(map(spelling, table)).items() if count > 1}
    for line in lines:
        line["bots"] = [bot if spelling(bot) in rivals else usual[spelling(bot)] for bot in line["bots"]]
