"""What differs between the first file and each of the others."""

from collections.abc import Iterator, Sequence
from math import fsum
from typing import NamedTuple

from wight.inference import comparisons
from wight.inference.comparisons import Difference
from wight.inference.estimates import Estimate
from wight.reports import figures
from wight.reports.figures import Topic
from wight.reports.reading import rule_differences
from wight.reports.sample import Sample, Series

LEAST_SHARE_PAIRED = 0.9


class Side(NamedTuple):
    """One figure in one file."""

    sample: Sample
    series: Series
    estimate: Estimate


class Change(NamedTuple):
    before: float
    after: float
    difference: Difference
    is_paired: bool


def experiment_differences(sample: Sample, first: Sample) -> Iterator[str]:
    if sample.bots != first.bots:
        yield f"the bots {_listed(sample.bots)}, not {_listed(first.bots)}"
    yield from rule_differences(sample.example, first.example)
    if sample.seeds and first.seeds and sample.seeds != first.seeds:
        yield f"seed {_listed(sample.seeds)}, not {_listed(first.seeds)}"


def change(topic: Topic, name: str, before: Side, after: Side) -> Change | None:
    """None if there is nothing to compare: too few games, the same values throughout, or tables of other sizes."""
    old, new = before.estimate, after.estimate
    is_win_rate = topic.kind == "even" or topic == figures.BOTS
    if old.least == old.most == new.least == new.most or (
        is_win_rate and before.sample.players != after.sample.players
    ):
        return None
    is_rate = topic.kind != "mean" or all(set(side.series.values) <= {0, 1} for side in (before, after))
    if pairs := _pairs(before, after):
        return _paired(topic, name, before, after, pairs, is_rate)
    if is_rate:
        return Change(old.mean, new.mean, comparisons.of_rates(old, new), False)
    return Change(old.mean, new.mean, comparisons.of_means(old, new), False) if min(old.size, new.size) >= 2 else None


def _pairs(before: Side, after: Side) -> list[tuple[int, int]]:
    """Games with one seed and index have the same luck. They are compared as pairs if nearly all have a partner."""
    if not (ours := before.sample.luck) or not (theirs := after.sample.luck):
        return []
    partners = {theirs[game]: game for game in after.series.games}
    pairs = [(game, partners[ours[game]]) for game in before.series.games if ours[game] in partners]
    return pairs if len(pairs) >= LEAST_SHARE_PAIRED * max(len(before.series), len(after.series)) else []


def _paired(
    topic: Topic, name: str, before: Side, after: Side, pairs: Sequence[tuple[int, int]], is_rate: bool
) -> Change | None:
    old, new = dict(before.series), dict(after.series)
    changes = [new[theirs] - old[ours] for ours, theirs in pairs]
    if not any(changes):
        return None
    # The pairs are worth no more than the games on the side that repeats itself most.
    sides = zip((before, after), zip(*pairs, strict=True), strict=True)
    found = (side.sample.estimate(topic, name, Series(zip(games, changes, strict=True))) for side, games in sides)
    moved = min(found, key=lambda each: each.size)
    if not is_rate and moved.size < 2:
        return None
    test = comparisons.of_paired_rates(changes, moved.size) if is_rate else comparisons.of_paired_means(changes, moved)
    mean = fsum(old[ours] for ours, _ in pairs) / len(pairs)
    return Change(mean, mean + moved.mean, test, True)


def _listed(things: Sequence[object]) -> str:
    return " and ".join(map(str, things))
