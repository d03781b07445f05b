"""Intervals at 95%, and tests of whether a difference is more than chance."""

from collections import defaultdict
from collections.abc import Mapping
from math import erfc, expm1, fsum, sqrt
from typing import NamedTuple, TypeVar

from wight.batches.summary import Z_95, wilson_interval
from wight.reports.sample import Series

LEVEL = 0.05

T = TypeVar("T")


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def estimate(series: Series, is_rate: bool) -> Estimate:
    """Wilson's interval for a rate, and Student's for a mean. The mean of one value has none."""
    count, mean = len(series), _mean(series)
    if is_rate:
        return Estimate(mean, *wilson_interval(min(1.0, mean), count))
    if count == 1:
        return Estimate(mean, mean, mean)
    reach = _student(count) * sqrt(fsum((value - mean) ** 2 for value in series.values) / (count * (count - 1)))
    return Estimate(mean, mean - reach, mean + reach)


def change(before: Series, after: Series, is_rate: bool) -> tuple[Estimate, float]:
    """The difference of the means, and its p-value. Each series needs two values.

    Games with the same index may have had the same luck, so they count as a pair. Where the seeds differed, that costs
    next to nothing. The test is a score test: for wins in paired games, it is McNemar's.
    """
    old, new, fewest = _mean(before), _mean(after), min(len(before), len(after))
    variance = _variance(before, old, after, new) * fewest / (fewest - 1)
    if is_rate:  # half a game each way, so that rates that never varied still get an interval
        variance += 1 / (len(before) * len(after))
    reach, difference = _student(fewest) * sqrt(variance), new - old
    pooled = (old * len(before) + new * len(after)) / (len(before) + len(after))
    error = sqrt(_variance(before, pooled, after, pooled))
    low, high = difference - reach, difference + reach
    interval = (max(-1.0, low), min(1.0, high)) if is_rate else (low, high)
    return Estimate(difference, *interval), _p_value(difference / error) if error else 1.0


def against_even(series: Series, even: float) -> float:
    """The p-value of a win rate, with a correction for continuity."""
    count = len(series)
    return _p_value(max(0.0, abs(_mean(series) - even) * count - 0.5) / sqrt(count * even * (1 - even)))


def beyond_chance(p_values: Mapping[T, float]) -> set[T]:
    """By Holm's method: the chance that any of these is a fluke is at most `LEVEL`, however many were tested."""
    found: set[T] = set()
    for key in sorted(p_values, key=p_values.__getitem__):
        if p_values[key] * (len(p_values) - len(found)) > LEVEL:
            break
        found.add(key)
    return found


def _mean(series: Series) -> float:
    return fsum(series.values) / len(series)


def _variance(before: Series, old: float, after: Series, new: float) -> float:
    """Of the difference of the means, with the games of one index as a cluster."""
    pulls: dict[int, float] = defaultdict(float)
    for series, centre, weight in ((before, old, -1 / len(before)), (after, new, 1 / len(after))):
        for game, value in series:
            pulls[game] += weight * (value - centre)
    return fsum(pull * pull for pull in pulls.values())


def _student(count: int) -> float:
    """The 97.5th percentile of Student's t, by Wallace's approximation."""
    freedom = count - 1
    return sqrt(freedom * expm1((Z_95 * (8 * freedom + 3) / (8 * freedom + 1)) ** 2 / freedom))


def _p_value(z: float) -> float:
    return erfc(abs(z) / sqrt(2))
