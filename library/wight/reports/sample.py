"""One file of results, as series of numbers."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from wight.batches.files import results_file
from wight.reports.figures import LARGEST, Topic, figures
from wight.tournaments import Standings
from wight.types import GameLine

MOST_OUTCOMES = 40  # a text with more is a remark, not a category


class BadResults(ValueError):
    """A file is not the results of a batch, or has no finished game."""


class Series:
    """A figure's values, each with the index of its game. Iterating gives both."""

    def __init__(self, values: Iterable[tuple[int, float]] = ()) -> None:
        self.games, self.values = array("q"), array("d")
        for game, value in values:
            self.add(game, value)

    def add(self, game: int, value: float) -> None:
        self.games.append(game)
        self.values.append(value)

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[tuple[int, float]]:
        return zip(self.games, self.values, strict=True)


@dataclass
class Sample:
    label: str
    numbers: dict[Topic, dict[str, Series]] = field(default_factory=lambda: defaultdict(lambda: defaultdict(Series)))
    outcomes: dict[Topic, list[tuple[int, str]]] = field(default_factory=lambda: defaultdict(list))
    tables: list[GameLine] = field(default_factory=list)  # the finished games, without their measures
    failures: Counter[str] = field(default_factory=Counter)

    def add(self, line: GameLine) -> None:
        if "error" in line:
            self.failures[str(line["error"])] += 1
            return
        _check(line)
        for topic, name, value in figures(line):
            if isinstance(value, str):
                self.outcomes[topic].append((line["index"], value))
            else:
                self.numbers[topic][name].add(line["index"], value)
        line.pop("measures", None)
        self.tables.append(line)

    @property
    def table_size(self) -> int | None:
        """None if it varies."""
        sizes = {len(line["bots"]) for line in self.tables}
        return sizes.pop() if len(sizes) == 1 else None

    def standings(self) -> Standings | None:
        """If the bots differ from table to table, as in a tournament."""
        bots, size = {bot for line in self.tables for bot in line["bots"]}, self.table_size
        if not size or len(bots) <= size or any(len(set(line["bots"])) < size for line in self.tables):
            return None
        standings = Standings(sorted(bots), size)
        for line in self.tables:
            standings.add(line)
        return standings


def read_sample(path: Path, label: str) -> Sample:
    sample, number = Sample(label), 1
    lines = results_file(path).read()
    try:
        for line in lines:
            sample.add(line)
            number += 1
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        raise BadResults(f"Line {number} of {path} is not the result of a game.") from None
    if not sample.tables:
        raise BadResults(f"{path} has no finished game.")
    return sample


def by_topic(samples: list[Sample]) -> dict[Topic, dict[str, list[Series]]]:
    """Each figure's series in each file. An outcome that a file lacks has a share of 0 there."""
    topics: dict[Topic, dict[str, list[Series]]] = {}
    for topic in dict.fromkeys(topic for sample in samples for topic in sample.numbers):
        names = dict.fromkeys(name for sample in samples for name in sample.numbers[topic])
        topics[topic] = {name: [sample.numbers[topic][name] for sample in samples] for name in names}
    for topic in dict.fromkeys(topic for sample in samples for topic in sample.outcomes):
        texts = sorted({text for sample in samples for _, text in sample.outcomes[topic]})
        if len(texts) <= MOST_OUTCOMES:
            topics[topic] = {
                text: [Series((game, each == text) for game, each in sample.outcomes[topic]) for sample in samples]
                for text in texts
            }
    return topics


def _check(line: GameLine) -> None:
    bots, scores = line["bots"], line["scores"]
    numbers = all(isinstance(number, int) and abs(number) < LARGEST for number in (*scores, line["commands"]))
    texts = isinstance(bots, list) and all(isinstance(text, str) for text in (*bots, line["reason"]))
    if not (numbers and texts and len(bots) == len(scores) > 1):
        raise ValueError
