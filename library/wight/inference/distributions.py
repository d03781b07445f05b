"""The few distributions that the tests and intervals need. SciPy would be many times the size of wight."""

from collections.abc import Callable
from functools import lru_cache
from math import exp, fsum, lgamma, log, log1p, pi, sqrt
from statistics import NormalDist

LEVEL = 0.05
Z_95 = NormalDist().inv_cdf(1 - LEVEL / 2)


def student_p(t: float, freedom: float) -> float:
    """The chance of a value of Student's t at least this far from 0."""
    return _incomplete_beta(freedom / (freedom + t * t), freedom / 2, 0.5)


@lru_cache(maxsize=1024)
def student_95(freedom: float) -> float:
    """The value whose `student_p` is `LEVEL`, for at least one degree of freedom. Newton's method finds it."""
    peak = exp(lgamma((freedom + 1) / 2) - lgamma(freedom / 2)) / sqrt(freedom * pi)
    t, step = Z_95, 1.0
    while step > 1e-6:
        step = (student_p(t, freedom) - LEVEL) / (2 * peak * (1 + t * t / freedom) ** (-(freedom + 1) / 2))
        t += step
    return t


def binomial_p(wins: int, games: int, chance: float) -> float:
    """The exact test of a rate, two-sided."""

    def weight(count: int) -> float:
        return log_choose(games, count) + count * log(chance) + (games - count) * log1p(-chance)

    return _as_unlikely(weight, wins, range(games + 1), games * chance)


def fisher_p(wins: int, games: int, other_wins: int, other_games: int) -> float:
    """Fisher's exact test of two rates, two-sided."""
    won, played = wins + other_wins, games + other_games
    whole = log_choose(played, won)

    def weight(count: int) -> float:
        return log_choose(games, count) + log_choose(other_games, won - count) - whole

    return _as_unlikely(weight, wins, range(max(0, won - other_games), min(games, won) + 1), won * games / played)


def log_choose(count: float, chosen: float) -> float:
    return lgamma(count + 1) - lgamma(chosen + 1) - lgamma(count - chosen + 1)


def _as_unlikely(log_chance: Callable[[int], float], seen: int, counts: range, mean: float) -> float:
    """The chance of a count that is no likelier than the one seen. Those far beyond it add nothing."""
    reach, limit = abs(seen - mean) + 12 * sqrt(mean) + 30, log_chance(seen) + 1e-7
    near = range(max(counts.start, int(mean - reach)), min(counts.stop, int(mean + reach)))
    return min(1.0, fsum(exp(each) for each in map(log_chance, near) if each <= limit))


def _incomplete_beta(x: float, a: float, b: float) -> float:
    """Regularised, by its continued fraction, which converges quickly below the mean."""
    if not 0 < x < 1:
        return float(x > 0)
    if x > (a + 1) / (a + b + 2):
        return 1 - _incomplete_beta(1 - x, b, a)
    fraction = 1.0
    for m in range(min(150, 15 + int(3 * sqrt(a + b))), 0, -1):
        fraction = 1 + m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m)) / fraction
        fraction = 1 - (a + m - 1) * (a + b + m - 1) * x / ((a + 2 * m - 2) * (a + 2 * m - 1)) / fraction
    return exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x)) / (a * fraction)
