"""What the lines of a tournament add up to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import permutations

from wight.batches.summary import Summary, rounded_rate
from wight.inference.estimates import Observations, estimate
from wight.tournaments.ratings import ratings
from wight.types import Meetings, TournamentSummary


class Standings(Summary):
    """Two bots meet when they share a table, and the one with the higher score wins the meeting.

    A bot that forfeits loses to each of the others, whose own meetings do not count.
    """

    def __init__(self, bots: Sequence[str], table_size: int) -> None:
        super().__init__(bots, table_size)

    def as_dict(self) -> TournamentSummary:
        """The summary of a batch, with `ratings` and `head_to_head` by name, the best bot first."""
        summary, names, met = super().as_dict(), sorted(self.names), self._meetings()
        # A bot's meetings in one game share its score. Among equal bots, that multiplies their variance by this.
        overlap = (len(summary["seats"]) + 1) / 3
        points = [[_points(met[one, other]) / overlap for other in names] for one in names]
        rated = dict(sorted(zip(names, ratings(points), strict=True), key=lambda each: -each[1]["elo"]))
        head_to_head = {one: {other: _summed(met[one, other]) for other in rated if other != one} for one in rated}
        return {**summary, "ratings": rated, "head_to_head": head_to_head}

    def _meetings(self) -> dict[tuple[str, str], Counter[tuple[int, int, float]]]:
        """By pair of bots: what the first has won from the second, game by game."""
        met: dict[tuple[str, str], Counter[tuple[int, int, float]]] = defaultdict(Counter)
        for (bots, places, forfeit), games in self._outcomes.items():
            for (one, ours), (other, theirs) in permutations(zip(bots, places, strict=True), 2):
                if ours != theirs or forfeit is None:
                    for each, times in games.items():
                        met[one, other][*each.by_game, (ours < theirs) + (ours == theirs) / 2] += times
        return met


def _points(meetings: Observations) -> float:
    """Counted in independent games."""
    return (rate := estimate(meetings)).mean * rate.size if meetings else 0.0


def _summed(meetings: Observations) -> Meetings:
    wins, draws, losses = (sum(times for key, times in meetings.items() if key[2] == won) for won in (1, 0.5, 0))
    win_rate, interval = rounded_rate(estimate(meetings) if meetings else None)
    return {
        "games": wins + draws + losses,
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "win_rate": win_rate,
        "interval": interval,
    }
