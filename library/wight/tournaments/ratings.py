"""Elo ratings, fitted to all games at once by the Bradley-Terry model, so that the order of the games is no matter."""

from math import exp, fsum, log, sqrt

from wight.inference.distributions import Z_95
from wight.types import Rating

Matrix = list[list[float]]

MEAN_ELO = 1500
ELO = 400 / log(10)  # for each unit of log odds
MOST_ROUNDS = 200


def ratings(points: Matrix) -> list[Rating]:
    """`points[a][b]` is what `a` has won from `b`, counted in independent games.

    Each bot is also given one drawn game, spread over its opponents. That keeps a bot that always wins finite.
    """
    count = len(points)
    bots = range(count)
    won = [[points[a][b] + (a != b) * 0.5 / (count - 1) for b in bots] for a in bots]
    strengths = [0.0] * count
    for _ in range(MOST_ROUNDS):  # Newton's method, with no step above 1 so that it cannot overshoot far
        chance = [[1 / (1 + exp(strengths[b] - strengths[a])) for b in bots] for a in bots]
        slope = [fsum(won[a][b] * chance[b][a] - won[b][a] * chance[a][b] for b in bots) for a in bots]
        covariance = _covariance([[(won[a][b] + won[b][a]) * chance[a][b] * chance[b][a] for b in bots] for a in bots])
        step = [fsum(covariance[a][b] * slope[b] for b in bots) for a in bots]
        longest = max(map(abs, step))
        strengths = [strengths[a] + step[a] / max(1.0, longest) for a in bots]
        if longest < 1e-9:
            break
    return [_rating(strengths[a], Z_95 * sqrt(covariance[a][a])) for a in bots]


def _rating(strength: float, reach: float) -> Rating:
    low, elo, high = (round(MEAN_ELO + ELO * (strength + offset), 1) for offset in (-reach, 0, reach))
    return {"elo": elo, "interval": [low, high]}


def _covariance(information: Matrix) -> Matrix:
    """Of strengths that sum to 0, from what is known about each pair: the pseudo-inverse of the Laplacian."""
    share = 1 / len(information)
    shifted = [
        [share + (fsum(row) if a == b else -each) for b, each in enumerate(row)] for a, row in enumerate(information)
    ]
    return [[each - share for each in row] for row in _inverse(shifted)]


def _inverse(matrix: Matrix) -> Matrix:
    """By Gauss-Jordan elimination. A positive definite matrix needs no pivoting."""
    size = len(matrix)
    rows = [[*row, *(float(a == b) for b in range(size))] for a, row in enumerate(matrix)]
    for at in range(size):
        pivot = [each / rows[at][at] for each in rows[at]]
        rows = [[each - row[at] * lead for each, lead in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return [row[size:] for row in rows]
