"""Whether a difference is more than chance."""

from collections.abc import Mapping, Sequence
from math import exp, hypot, inf, sqrt
from typing import NamedTuple, TypeVar

from wight.inference.distributions import LEVEL, Z_95, binomial_p, fisher_p, log_choose, student_95, student_p
from wight.inference.estimates import Estimate, Interval

T = TypeVar("T")


class Difference(NamedTuple):
    interval: Interval
    p_value: float


def of_rates(before: Estimate, after: Estimate) -> Difference:
    """Between separate games: Newcombe's interval, and Fisher's exact test."""
    old, new, difference = before.rate_interval(), after.rate_interval(), after.mean - before.mean
    low = difference - hypot(after.mean - new.low, old.high - before.mean)
    high = difference + hypot(new.high - after.mean, before.mean - old.low)
    return Difference(Interval(low, high), fisher_p(*_counts(before), *_counts(after)))


def of_means(before: Estimate, after: Estimate) -> Difference:
    """Between separate games, with a `size` of 2 or more each: Student's test, by the larger of two variances.

    Welch's variance is too small when a few games happen to lack a rare value, and the pooled one when they have it.
    """
    m, n, difference = before.size, after.size, after.mean - before.mean
    welch = before.variance / (m - 1) + after.variance / (n - 1)
    pooled = (before.variance * m + after.variance * n) / (m + n - 2) * (1 / m + 1 / n)
    return _student(difference, sqrt(max(welch, pooled)), min(m, n) - 1, 2 * exp(-log_choose(m + n, m)))


def of_paired_rates(changes: Sequence[float], size: float) -> Difference:
    """From the change within each pair of games: Bonett and Price's interval, and McNemar's exact test."""
    worth = size / len(changes)
    gained, lost = (worth * sum(max(0.0, sign * change) for change in changes) for sign in (1, -1))
    up, down = (gained + 1) / (size + 2), (lost + 1) / (size + 2)
    reach = Z_95 * sqrt((up + down - (up - down) ** 2) / (size + 2))
    interval = Interval(max(-1.0, up - down - reach), min(1.0, up - down + reach))
    return Difference(interval, binomial_p(round(gained), round(gained) + round(lost), 0.5))


def of_paired_means(changes: Sequence[float], change: Estimate) -> Difference:
    """From the change within each pair of games, with a `size` of 2 or more: Student's paired test."""
    moved = change.size * sum(map(bool, changes)) / len(changes)
    return _student(change.mean, sqrt(change.variance / (change.size - 1)), change.size - 1, 2 * 0.5**moved)


def against(rate: Estimate, expected: float) -> float:
    """The p-value of a rate, if the true one were `expected`."""
    return binomial_p(*_counts(rate), min(max(expected, 1e-9), 1 - 1e-9))


def beyond_chance(p_values: Mapping[T, float]) -> set[T]:
    """By Holm's method: the chance that any of these is a fluke is at most `LEVEL`, however many were tested."""
    found: set[T] = set()
    for key in sorted(p_values, key=p_values.__getitem__):
        if p_values[key] * (len(p_values) - len(found)) > LEVEL:
            break
        found.add(key)
    return found


def _counts(rate: Estimate) -> tuple[int, int]:
    games = round(rate.size)
    return round(rate.mean * games), games


def _student(difference: float, error: float, freedom: float, least_p: float) -> Difference:
    """`least_p` is the chance that shuffling the games gives the most extreme order. No test can be surer than that."""
    t, reach = difference / error if error else inf if difference else 0.0, student_95(freedom) * error
    return Difference(Interval(difference - reach, difference + reach), min(1.0, max(least_p, student_p(t, freedom))))
