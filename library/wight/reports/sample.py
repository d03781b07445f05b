"""One file of results, as series of numbers."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from wight.batches import Summary
from wight.batches.files import BadResults
from wight.batches.outcomes import Identity, identity, winners
from wight.inference.estimates import Estimate, estimate
from wight.measures.flat import flat_measures
from wight.reports import figures
from wight.reports.figures import Topic
from wight.reports.reading import OneExperiment, respell_bots
from wight.tournaments import Standings
from wight.types import BatchSummary, GameLine

MOST_OUTCOMES = 40  # a text with more is a remark, not a category


class Series:
    """A figure's values, each with the number of its game in the sample. Iterating gives both."""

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


Figures = dict[Topic, dict[str, Series]]


class Sample:
    def __init__(self, label: str, lines: Iterable[GameLine]) -> None:
        """Raises `BadResults`."""
        self.label = label
        self.is_torn = False
        self.lines: list[GameLine] = []  # without their measures
        self.numbers: Figures = defaultdict(lambda: defaultdict(Series))
        self.outcomes: dict[Topic, list[tuple[int, str]]] = defaultdict(list)
        self.takers: Figures = defaultdict(lambda: defaultdict(Series))  # the seat that had each opening
        self.identities: list[Identity] = []
        for game, line in enumerate(lines):
            self.identities.append(identity(line))
            self._add_measures(game, line)
            line.pop("measures", None)
            self.lines.append(line)
        respell_bots(self.lines)
        for game, line in enumerate(self.lines):
            for value in figures.played(line):
                self._add(game, *value)

    @property
    def players(self) -> int:
        return len(self.lines[0]["bots"])

    @cached_property
    def bots(self) -> list[str]:
        """One for each seat, or all those of a tournament."""
        names = {bot for line in self.lines for bot in line["bots"]}
        return sorted(names if len(names) > self.players else self.lines[0]["bots"])

    @cached_property
    def seeds(self) -> list[int]:
        return sorted({line["seed"] for line in self.lines if "seed" in line})

    @cached_property
    def example(self) -> GameLine:
        """A line that says what it can of the experiment."""
        return next((line for line in self.lines if "seed" in line), self.lines[0])

    @cached_property
    def summary(self) -> BatchSummary:
        summary = Standings(self.bots, self.players) if len(self.bots) > self.players else Summary(self.bots)
        for line, known in zip(self.lines, self.identities, strict=True):
            summary.add(line, known)
        return summary.as_dict()

    @cached_property
    def luck(self) -> list[tuple[int | None, int]] | None:
        """What each game's luck came from. None if older results have an index twice."""
        sources = [(line.get("seed"), line["index"]) for line in self.lines]
        return sources if len(set(sources)) == len(sources) else None

    def estimate(self, topic: Topic, name: str, series: Series) -> Estimate:
        is_of_bot = topic in (figures.BOTS, figures.FAILURES) or (topic == figures.SCORES and name != figures.WINNER)
        known = map(self.identities.__getitem__, series.games)
        pairs = zip(known, series.values, strict=True)
        return estimate(Counter((game if is_of_bot else opening, game, value) for (opening, game), value in pairs))

    def _add_measures(self, game: int, line: GameLine) -> None:
        wins = figures.wins_of(line)
        for topic, name, value in figures.measured(flat_measures(line) if "scores" in line else {}):
            if topic.kind == "even":
                if value not in range(len(wins)):
                    raise BadResults(f"In game {line['index']} of {self.label}, {name} has seat {value}: no seat.")
                self.takers[topic][name].add(game, int(value))
                value = wins[int(value)]
            self._add(game, topic, name, value)

    def _add(self, game: int, topic: Topic, name: str, value: float | str) -> None:
        if isinstance(value, str):
            self.outcomes[topic].append((game, value))
        else:
            self.numbers[topic][name].add(game, value)


def read_sample(path: Path, label: str) -> Sample:
    experiment = OneExperiment()
    sample = Sample(label, experiment.read(path))
    if not any(map(winners, sample.lines)):
        raise BadResults(f"{path} has no finished game.")
    sample.is_torn = experiment.is_torn
    return sample


def by_topic(samples: list[Sample]) -> dict[Topic, dict[str, list[Series]]]:
    """Each figure's series in each file, in an order that no file's rows or columns decide."""
    topics: dict[Topic, dict[str, list[Series]]] = {}
    for topic in {topic for sample in samples for topic in sample.numbers}:
        names = sorted({name for sample in samples for name in sample.numbers[topic]}, key=_naturally)
        topics[topic] = {name: [sample.numbers[topic][name] for sample in samples] for name in names}
    for topic in {topic for sample in samples for topic in sample.outcomes}:
        texts = sorted({text for sample in samples for _, text in sample.outcomes[topic]}, key=_naturally)
        if len(texts) <= MOST_OUTCOMES:  # an outcome that a file lacks has a share of 0 there
            topics[topic] = {
                text: [Series((game, each == text) for game, each in sample.outcomes[topic]) for sample in samples]
                for text in texts
            }
    failures = topics[figures.FAILURES]
    topics[figures.FAILURES] = {name: each for name, each in failures.items() if any(any(s.values) for s in each)}
    places = {name: place for place, name in enumerate([*(topic.name for topic in figures.USUAL), *figures.TITLES])}
    order = sorted(topics, key=lambda topic: (places.get(topic.name, len(places)), topic))
    return {topic: topics[topic] for topic in order if topics[topic]}


def _naturally(name: str) -> tuple[bool, str, str]:
    return name != figures.WINNER, re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold()), name
