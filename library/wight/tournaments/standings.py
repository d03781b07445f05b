"""What the lines of a tournament add up to."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from wight.batches import Summary
from wight.batches.summary import wilson_interval
from wight.tournaments.ratings import ratings
from wight.types import GameLine, Meetings, TournamentSummary


class Standings(Summary):
    """Two bots meet when they share a table, and the one with the higher score wins the meeting."""

    def __init__(self, bots: Sequence[str], table_size: int) -> None:
        super().__init__(bots, table_size)
        self._ahead: Counter[tuple[str, str]] = Counter()
        self._level: Counter[tuple[str, str]] = Counter()

    def add(self, line: GameLine) -> None:
        super().add(line)
        if "error" not in line:
            for (one, score), (other, others) in permutations(zip(line["bots"], line["scores"], strict=True), 2):
                self._ahead[one, other] += score > others
                self._level[one, other] += score == others

    def as_dict(self) -> TournamentSummary:
        """The summary of a batch, with `ratings` and `head_to_head` by name, the best bot first."""
        summary = super().as_dict()
        # A bot's meetings in one game share its score. Among equal bots, that multiplies their variance by this.
        overlap = (len(summary["seats"]) + 1) / 3
        names = sorted(self.names)
        points = [[self._points(one, other) / overlap if one != other else 0 for other in names] for one in names]
        rated = dict(sorted(zip(names, ratings(points), strict=True), key=lambda each: -each[1]["elo"]))
        head_to_head = {one: {other: self._meetings(one, other) for other in rated if other != one} for one in rated}
        return {**summary, "ratings": rated, "head_to_head": head_to_head}

    def _points(self, one: str, other: str) -> float:
        return self._ahead[one, other] + self._level[one, other] / 2

    def _meetings(self, one: str, other: str) -> Meetings:
        wins, draws, losses = self._ahead[one, other], self._level[one, other], self._ahead[other, one]
        games = wins + draws + losses
        rate = self._points(one, other) / games if games else None
        return {
            "games": games,
            "wins": wins,
            "draws": draws,
            "losses": losses,
            "win_rate": None if rate is None else round(rate, 4),
            "interval": None if rate is None else wilson_interval(rate, games),
        }
