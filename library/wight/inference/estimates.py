"""A rate or a mean with its interval, from games that may repeat each other."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from math import fsum, sqrt
from typing import NamedTuple

from wight.inference.distributions import Z_95, student_95

# How often each value was seen, by the opening and the game that gave it.
Observations = Mapping[tuple[int, int, float], int]

# The Poisson mean at which a count of 0, 1, 2 or 3 and more has a chance of 5%.
_POISSON_LIMITS = (0.0, 0.0513, 0.3554, 0.8177)
_RARE = 0.1


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class Estimate:
    """What some games say about one figure. They are worth as much as `size` independent games."""

    games: int
    size: float
    mean: float
    variance: float  # about their own mean, with no correction for its error
    third_moment: float
    least: float
    most: float

    def rate_interval(self) -> Interval:
        return wilson(self.mean, self.size)

    def mean_interval(self) -> Interval | None:
        """Student's, stretched towards a long tail. It takes two different values, or a count that stayed at 0."""
        if self.least == self.most == 0:
            return wilson(0, self.size)
        if self.size < 2 or self.least == self.most:
            return None
        t = student_95(self.size - 1)
        reach = t * sqrt(self.variance / (self.size - 1))
        # As in Wilson's interval, the variance is taken to move with the mean. The skew gives the slope.
        shift = t * t * self.third_moment / self.variance / self.size / 2
        far = abs(shift) + sqrt(shift**2 + reach**2)
        low, high = self.mean - (far if shift < 0 else reach), self.mean + (far if shift > 0 else reach)
        return Interval(max(0.0, low) if self.least == 0 else low, high)


def estimate(seen: Observations) -> Estimate:
    """There must be an observation. Their order changes nothing."""
    values: Counter[float] = Counter()
    for (_, _, value), times in seen.items():
        values[value] += times
    games, least, most = values.total(), min(values), max(values)
    mean = least if least == most else fsum(value * times for value, times in values.items()) / games
    second, third = (fsum((value - mean) ** k * times for value, times in values.items()) / games for k in (2, 3))
    return Estimate(games, _size(seen, games, mean, second), mean, second, third, least, most)


def wilson(rate: float, games: float) -> Interval:
    """Wilson's interval. It is too sure that a rare outcome recurs, so there it takes the Poisson limit instead."""
    return Interval(_lower_limit(rate, games), 1 - _lower_limit(1 - rate, games))


def effective_size(repeats: Collection[int]) -> float:
    """Kish's: what groups of equal games are worth, from the number of games in each."""
    return sum(repeats) ** 2 / sum(count * count for count in repeats)


def _lower_limit(rate: float, games: float) -> float:
    if rate <= 0:
        return 0.0
    weight, count = Z_95**2 / games, round(rate * games)
    limit = (rate + weight / 2 - sqrt(max(0.0, weight * rate * (1 - rate)) + weight**2 / 4)) / (1 + weight)
    return min(limit, _POISSON_LIMITS[count] / games) if count < len(_POISSON_LIMITS) and rate <= _RARE else limit


def _size(seen: Observations, games: int, mean: float, variance: float) -> float:
    """Equal games count as one. Games with one opening count as one too, but for what shows that they differ."""
    if len({opening for opening, _, _ in seen}) == games:
        return games
    copies: Counter[int] = Counter()
    alike: Counter[int] = Counter()
    residuals: dict[int, list[float]] = defaultdict(list)
    for (opening, game, value), times in seen.items():
        copies[game] += times
        alike[opening] += times
        residuals[opening].append((value - mean) * times)
    most, least = effective_size(copies.values()), effective_size(alike.values())
    if least >= most or least < 2 or not variance:
        return min(least, most)
    totals = {opening: fsum(each) ** 2 for opening, each in residuals.items()}
    # Two estimates of the mean's variance, as a share of one game's: from how the openings' totals differ, and from
    # how alike the games of one opening are. With a few large openings the first is often too small by chance.
    between = fsum(total / (1 - alike[opening] / games) for opening, total in totals.items()) / variance / games**2
    explained = fsum(total / alike[opening] for opening, total in totals.items()) / variance
    within, shared = (games - explained) / (games - len(alike)), 1 / least - 1 / games
    likeness = max(0.0, 1 - within * (1 - 1 / games))
    correlated = 1 / games + (shared * likeness / (1 - within * shared) if likeness else 0)
    size = 1 / max(1 / most, between, correlated)
    return max(least, size * (student_95(most - 1) / student_95(least - 1)) ** 2)
