"""What the lines of a batch add up to. It keeps sums only, so it does not grow with the batch."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt

from wight.batches.batch import Batch
from wight.types import BatchSummary, Ending, FailedGame, GameLine, Spread, Standing

Z_95 = 1.959964


@dataclass
class Sums:
    """Whole numbers, summed exactly, so that the order in which they come changes nothing."""

    count: int = 0
    total: int = 0
    squares: int = 0
    least: int = 0
    most: int = 0

    def add(self, value: int) -> None:
        self.least, self.most = (min(self.least, value), max(self.most, value)) if self.count else (value, value)
        self.count += 1
        self.total += value
        self.squares += value * value

    def as_dict(self) -> Spread | None:
        if not (count := self.count):
            return None
        deviation = sqrt((count * self.squares - self.total**2) / (count * max(1, count - 1)))
        mean = self.total / count
        return {"mean": round(mean, 1), "deviation": round(deviation, 1), "min": self.least, "max": self.most}


@dataclass
class Tally:
    """How one bot, or one seat, has done."""

    wins: Fraction = Fraction(0)
    scores: Sums = field(default_factory=Sums)

    def as_dict(self, games: int) -> Standing:
        rate = float(self.wins / games) if games else None
        return {
            "wins": round(float(self.wins), 2),
            "win_rate": None if rate is None else round(rate, 4),
            "interval": None if rate is None else wilson_interval(rate, games),
            "score": self.scores.as_dict(),
        }


class Summary:
    """A tie shares the win. A bot with several seats has the wins of all of them. A failed game counts for nobody."""

    def __init__(self, batch: Batch | Sequence[str], table_size: int | None = None) -> None:
        """For games played elsewhere, the names of the bots will do for the batch, with a tournament's table size."""
        self.names = batch.names() if isinstance(batch, Batch) else list(batch)
        self.table_size = batch.table_size if isinstance(batch, Batch) else table_size
        self._bots = {name: Tally() for name in self.names}
        self._seats = [Tally() for _ in range(self.table_size or len(self.names))]
        self._endings: Counter[Ending] = Counter()
        self._commands = Sums()
        self._errors = 0
        self._first_error: FailedGame | None = None

    def add(self, line: GameLine) -> None:
        if "error" in line:
            self._errors += 1
            self._first_error = self._first_error or {"index": line["index"], "error": line["error"]}
            return
        self._endings[line["reason"]] += 1
        self._commands.add(line["commands"])
        best = max(line["scores"])
        for seat, name, score in zip(self._seats, line["bots"], line["scores"], strict=True):
            for tally in (seat, self._bots[name]):
                tally.scores.add(score)
                if score == best:
                    tally.wins += Fraction(1, line["scores"].count(best))

    def as_dict(self) -> BatchSummary:
        """Plain JSON data. Rates are shares of a bot's or seat's finished games, and each `interval` holds at 95%."""
        finished = self._commands.count
        return {
            "games": finished + self._errors,
            "finished": finished,
            "errors": self._errors,
            "first_error": self._first_error,
            "bots": {
                name: {"seats": self.names.count(name), **tally.as_dict(tally.scores.count // self.names.count(name))}
                for name, tally in self._bots.items()
            },
            "seats": [tally.as_dict(finished) for tally in self._seats],
            "endings": dict(sorted(self._endings.items())),
            "commands": self._commands.as_dict(),
        }


def wilson_interval(rate: float, games: int) -> list[float]:
    """Unlike the usual normal interval, it stays honest for few games and for rates near 0 or 1."""
    weight = Z_95**2 / games
    centre = (rate + weight / 2) / (1 + weight)
    reach = sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    return [round(max(0.0, centre - reach), 4), round(min(1.0, centre + reach), 4)]
