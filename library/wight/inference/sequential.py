"""A sequential test of two bots, which may be looked at after every pair of games.

It is Wald's test in the form of bets. A claim about the first bot's mean score is tested by betting against it on each
pair, at odds that are fair if the claim is true. The wealth is then the likelihood ratio, and by Ville's inequality the
chance that it ever reaches 1 / p is at most p, however the scores are spread.
"""

from math import fsum
from typing import Literal

from wight.inference.distributions import LEVEL

Verdict = Literal["first", "second", "within_margin"]

# Most of the wealth is staked as suits a difference of just the margin. The rest ends a one-sided match early.
STAKES = {1: 0.55, 2: 0.15, 4: 0.15, 1000: 0.15}
LARGEST_STAKE = 1.8  # one of 2 could lose everything on a pair
EVEN_VARIANCE = 1 / 8  # of a pair's score, between equal bots in equal seats


class Bet:
    """Against the claim that the mean score is `claim` or less, or with a negative `edge`, that or more."""

    def __init__(self, claim: float, edge: float, level: float) -> None:
        self._claim, self._edge, self._goal = claim, edge, 1 / level
        self._wealth = dict(STAKES)
        self._squares, self._pairs = 2 * EVEN_VARIANCE, 2
        self.is_won = False

    def add(self, score: float) -> None:
        if self.is_won:
            return
        best = self._edge * self._pairs / self._squares  # Kelly's stake, from the pairs before this one
        for multiple in self._wealth:
            stake = max(-LARGEST_STAKE, min(LARGEST_STAKE, multiple * best))
            self._wealth[multiple] *= 1 + stake * (score - self._claim)
        self._squares += (score - self._claim) ** 2
        self._pairs += 1
        self.is_won = fsum(self._wealth.values()) >= self._goal


class SequentialTest:
    """Whatever the bots, the chance of naming one that is not the stronger is at most `LEVEL`.

    So is that of saying that they are within `margin` Elo, when they are not.
    """

    def __init__(self, margin: float) -> None:
        edge = 1 / (1 + 10 ** (-margin / 400)) - 0.5
        self._bets: dict[Verdict, list[Bet]] = {
            "first": [Bet(0.5, edge, LEVEL / 2)],
            "second": [Bet(0.5, -edge, LEVEL / 2)],
            "within_margin": [Bet(0.5 + edge, -edge, LEVEL), Bet(0.5 - edge, edge, LEVEL)],
        }
        self.verdict: Verdict | None = None

    def add(self, score: float) -> None:
        """Takes the first bot's share of a pair's two wins. The first verdict stands."""
        for verdict, bets in self._bets.items():
            for bet in bets:
                bet.add(score)
            if self.verdict is None and all(bet.is_won for bet in bets):
                self.verdict = verdict
