"""Telling two moves apart by playing the game out after each, as GNU Backgammon's rollouts do.

The playouts go to the end of the game. Shorter ones would be quicker, but they repeat the network's misjudgement of
the move, and with a small standard error.
"""

from collections.abc import Callable
from math import fsum, sqrt
from random import Random
from typing import NamedTuple

from wight.bots.expert.judged import final_leads
from wight.bots.expert.playouts import play_on
from wight.bots.expert.prospects import prospects_in
from wight.bots.expert.weights import shipped
from wight_engine.rules.ending import OVER
from wight_engine.state import State

PAIRS = 6  # of playouts, at a time
FEWEST_PAIRS = 12
TOLD_APART = 3  # standard errors. It is more than the usual two, because many moves are looked at many times.
LEAST_SPREAD = 0.25  # two imaginary pairs differ by this much, so that a few that happen to agree prove nothing
STRIDE = 20  # moves, between two looks at the lines
LOOSE_MOVES = 80
LOOSENESS = 6
LONGEST = 2_000  # moves, after which the network judges a line
DECIDED = 0.02  # a line is left when the player's chance is this close to 0 or 1
CLOSE = 0.08  # a win by this part of the mean score counts as 85% of one


class OutOfMoves(Exception):
    pass


class Budget:
    """It counts imagined moves, never seconds, so that one game always gets one review."""

    def __init__(self, moves: int, on_spent: Callable[[float], object]) -> None:
        self.moves, self.spent, self._on_spent = moves, 0, on_spent

    def spend(self, moves: int) -> None:
        if self.spent + moves > self.moves:
            raise OutOfMoves
        self.spent += moves
        self._on_spent(self.spent / self.moves)


class Loose(Random):
    """Luck that counts for more against the merits of moves.

    With plain luck lines stay alike for long, and show little more than how one future ends. So every other pair of
    playouts starts loosely, and a claim must hold in both kinds.
    """

    def random(self) -> float:
        return LOOSENESS * super().random()


class Ending(NamedTuple):
    """`wins` is by seat. `score` is the player's win with a close one counted as part of one, which varies less."""

    wins: list[float]
    score: float


class Rollout:
    """The playouts so far after a move that was played and after a rival to it. Each pair has the same luck."""

    def __init__(self, played: State, rival: State, seat: int, seed: str) -> None:
        self._starts, self._seat, self._seed = (played, rival), seat, seed
        self.played: list[Ending] = []
        self.rival: list[Ending] = []

    def extend(self, budget: Budget) -> None:
        """Raises `OutOfMoves`, and then nothing has changed."""
        seeds = [f"{self._seed} {len(self.played) + pair}" for pair in range(PAIRS)]
        endings = _played_out([start for start in self._starts for _ in seeds], seeds * 2, self._seat, budget)
        self.played += endings[:PAIRS]
        self.rival += endings[PAIRS:]

    @property
    def differences(self) -> list[float]:
        return [rival.score - played.score for played, rival in zip(self.played, self.rival, strict=True)]

    @property
    def error(self) -> float:
        """The standard error of the mean of the differences."""
        return _standard_error(self.differences)

    @property
    def _won_by_kind(self) -> tuple[list[float], list[float]]:
        """The differences in outright wins, of the plain pairs and of the loose ones."""
        pairs = zip(self.played, self.rival, strict=True)
        won = [rival.wins[self._seat] - played.wins[self._seat] for played, rival in pairs]
        return won[::2], won[1::2]

    @property
    def gain(self) -> float:
        """What may be claimed for the rival.

        Playouts stop when they look good, so their mean is too high, and an error is taken off it. It is never more
        than the rival has gained in outright wins, since a wider margin may win no more games. Each kind of pair must
        show it too, but for half an error, by which the lower of two like samples falls short.
        """
        plain, loose = self._won_by_kind
        ceilings = (mean(won) + _standard_error(won) / 2 for won in (plain, loose))
        return min(mean(self.differences) - self.error, mean(plain + loose), *ceilings)

    @property
    def best_case(self) -> float:
        """The most that further playouts can be hoped to show."""
        ceilings = (mean(won) + TOLD_APART * _standard_error(won) for won in self._won_by_kind)
        return max(0.0, min(mean(self.differences) + TOLD_APART / 2 * self.error, *ceilings))

    def chances(self) -> tuple[list[float], list[float]]:
        """By seat, after the played move and the rival: their wins, drawn together until they differ by the `gain`."""
        played, rival = mean_wins(self.played), mean_wins(self.rival)
        part = (1 - self.gain / (rival[self._seat] - played[self._seat])) / 2
        return _towards(played, rival, part), _towards(rival, played, part)

    @property
    def is_told_apart(self) -> bool:
        return len(self.played) >= FEWEST_PAIRS and self.gain >= (TOLD_APART - 1) * self.error


def mean(numbers: list[float]) -> float:
    return fsum(numbers) / len(numbers)


def _standard_error(numbers: list[float]) -> float:
    middle, count = mean(numbers), len(numbers)
    squares = fsum((each - middle) * (each - middle) for each in numbers) + 2 * LEAST_SPREAD * LEAST_SPREAD
    return sqrt(squares / (count + 1) / count)


def mean_wins(endings: list[Ending]) -> list[float]:
    return [mean(list(wins)) for wins in zip(*(ending.wins for ending in endings), strict=True)]


def _towards(these: list[float], those: list[float], part: float) -> list[float]:
    return [this + part * (that - this) for this, that in zip(these, those, strict=True)]


def drifts(states: list[State], seat: int, lines: int, moves: int) -> list[float]:
    """For each position, the root mean square of how far the seat's chance moves in so many short playouts."""
    starts = shipped().judge(states)
    rngs: list[Random] = [Loose(line) for _ in starts for line in range(lines)]
    ends = play_on(shipped(), [start for start in starts for _ in range(lines)], rngs, moves)
    before, after = ([prospects_in(each).chances[seat] for each in positions] for positions in (starts, ends))
    changes = [chance - before[line // lines] for line, chance in enumerate(after)]
    return [sqrt(mean([each * each for each in changes[at : at + lines]])) for at in range(0, len(changes), lines)]


def _played_out(starts: list[State], seeds: list[str], seat: int, budget: Budget) -> list[Ending]:
    lines = dict(enumerate(shipped().judge(starts)))
    endings: dict[int, Ending] = {}
    for made in range(0, LONGEST, STRIDE):
        budget.spend(STRIDE * len(lines))
        # New luck at each stride brings the lines of a pair back into step.
        rngs = [(Loose if made < LOOSE_MOVES and line % 2 else Random)(f"{seeds[line]} {made}") for line in lines]
        for line, position in zip(list(lines), play_on(shipped(), list(lines.values()), rngs, STRIDE), strict=True):
            state, prospects = position.state, prospects_in(position)
            chance, lines[line] = prospects.chances[seat], position
            endings[line] = Ending(prospects.chances, _score(state, seat) if state.step == OVER else chance)
            if state.step == OVER or (made >= LOOSE_MOVES and not DECIDED < chance < 1 - DECIDED):
                del lines[line]
        if not lines:
            break
    return list(endings.values())


def _score(state: State, seat: int) -> float:
    leads = final_leads(state)
    margin = (leads[seat] - max(leads[:seat] + leads[seat + 1 :])) / CLOSE
    return 0.5 + 0.5 * margin / sqrt(1 + margin * margin)  # `math.exp` is not the same on every machine
