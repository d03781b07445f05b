"""What the lines of a batch add up to. It keeps sums, and two numbers for each different game."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import sqrt
from typing import NamedTuple

from wight.batches.batch import Batch
from wight.batches.outcomes import Identity, distinct_openings, identity, winners
from wight.inference.estimates import Estimate, estimate
from wight.types import BatchSummary, Ending, FailedGame, GameLine, Spread, Standing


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


class Outcome(NamedTuple):
    """By seat: the bot, and its place, which is the number of seats that did better."""

    bots: tuple[str, ...]
    places: tuple[int, ...]
    forfeit: int | None

    def win_of_seat(self, seat: int) -> float:
        return (self.places[seat] == 0) / self.places.count(0)

    def win_of_bot(self, name: str) -> float | None:
        places = [place for bot, place in zip(self.bots, self.places, strict=True) if bot == name]
        return places.count(0) / self.places.count(0) if places else None


class Summary:
    """A tie shares the win. A bot with several seats has the wins of all of them.

    A seat that forfeits has lost, and the others share the win. A game that failed otherwise counts for nobody.
    """

    def __init__(self, batch: Batch | Sequence[str], table_size: int | None = None) -> None:
        """For games played elsewhere, the names of the bots will do for the batch, with a tournament's table size."""
        self.names = batch.names() if isinstance(batch, Batch) else list(batch)
        self.table_size = batch.table_size if isinstance(batch, Batch) else table_size
        self._outcomes: dict[Outcome, Counter[Identity]] = defaultdict(Counter)
        self._scores_of_bots = {name: Sums() for name in self.names}
        self._scores_of_seats = [Sums() for _ in range(self.table_size or len(self.names))]
        self._endings: Counter[Ending] = Counter()
        self._commands = Sums()
        self._errors = 0
        self._first_error: FailedGame | None = None

    @property
    def is_decided(self) -> bool:
        """Whether no more games are needed. Only a match can tell."""
        return False

    def add(self, line: GameLine, known_as: Identity | None = None) -> None:
        """`known_as` is the line's `identity`, for a caller that has since dropped its measures."""
        if "error" in line:
            self._errors += 1
            if not self._first_error or line["index"] < self._first_error["index"]:
                self._first_error = {"index": line["index"], "error": line["error"]}
            if not (others := winners(line)):
                return
            places = [0 if seat in others else len(others) for seat in range(len(line["bots"]))]
        else:
            self._add_finished(line)
            places = [sum(other > score for other in line["scores"]) for score in line["scores"]]
        self._outcomes[Outcome(tuple(line["bots"]), tuple(places), line.get("forfeit"))][
            known_as or identity(line)
        ] += 1

    def as_dict(self) -> BatchSummary:
        """Plain JSON data. Each `interval` holds at 95%, and allows for games that repeat each other."""
        finished = self._scores_of_seats[0].count
        seen = {each for outcome, games in self._outcomes.items() if outcome.forfeit is None for each in games}
        return {
            "games": finished + self._errors,
            "finished": finished,
            "errors": self._errors,
            "forfeits": self._count(lambda outcome: outcome.forfeit is not None),
            "first_error": self._first_error,
            "distinct_games": len({each.game for each in seen}),
            "distinct_openings": distinct_openings(seen),
            "bots": {name: {"seats": self.names.count(name), **self._of_bot(name)} for name in self._scores_of_bots},
            "seats": [self._of_seat(seat) for seat in range(len(self._scores_of_seats))],
            "endings": dict(sorted(self._endings.items())),
            "commands": self._commands.as_dict(),
        }

    def _add_finished(self, line: GameLine) -> None:
        for seat, name, score in zip(self._scores_of_seats, line["bots"], line["scores"], strict=True):
            seat.add(score)
            self._scores_of_bots[name].add(score)
        if "reason" in line:
            self._endings[line["reason"]] += 1
        if "commands" in line:
            self._commands.add(line["commands"])

    def _of_bot(self, name: str) -> Standing:
        forfeits = self._count(lambda each: each.forfeit is not None and each.bots[each.forfeit] == name)
        rate = self._rate(partial(Outcome.win_of_bot, name=name), by_game=True)
        return _standing(rate, forfeits, self._scores_of_bots[name])

    def _of_seat(self, seat: int) -> Standing:
        rate = self._rate(partial(Outcome.win_of_seat, seat=seat), by_game=False)
        return _standing(rate, self._count(lambda each: each.forfeit == seat), self._scores_of_seats[seat])

    def _count(self, counts: Callable[[Outcome], bool]) -> int:
        return sum(games.total() for outcome, games in self._outcomes.items() if counts(outcome))

    def _rate(self, win: Callable[[Outcome], float | None], by_game: bool) -> Estimate | None:
        """Over the games for which `win` gives a number."""
        seen: Counter[tuple[int, int, float]] = Counter()
        for outcome, games in self._outcomes.items():
            if (value := win(outcome)) is not None:
                for each, times in games.items():
                    seen[*(each.by_game if by_game else each), value] += times
        return estimate(seen) if seen else None


def rounded_rate(rate: Estimate | None) -> tuple[float | None, list[float] | None]:
    """A rate and its interval, as a summary gives them."""
    return (round(rate.mean, 4), [round(limit, 4) for limit in rate.rate_interval()]) if rate else (None, None)


def _standing(rate: Estimate | None, forfeits: int, scores: Sums) -> Standing:
    win_rate, interval = rounded_rate(rate)
    return {
        "games": rate.games if rate else 0,
        "wins": round(rate.mean * rate.games, 2) if rate else 0.0,
        "forfeits": forfeits,
        "win_rate": win_rate,
        "interval": interval,
        "score": scores.as_dict(),
    }
