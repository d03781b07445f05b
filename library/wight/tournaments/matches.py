"""Which of two bots is stronger, in no more games than it takes to tell."""

from collections.abc import Callable, Sequence
from math import log10
from numbers import Real

from wight.batches import MAX_COMMANDS, Batch, Summary
from wight.batches.outcomes import Identity, identity, winners
from wight.batches.simulation import Place, collect
from wight.bots.bot import BotFactory
from wight.inference.sequential import SequentialTest
from wight.starts import StartLike
from wight.types import GameLine, HouseRulesLike, MatchSummary, MatchVerdict
from wight_engine import InvalidSetup

MARGIN = 50
LARGEST_MARGIN = 400
MOST_GAMES = 10_000
MOST_PAIRS_SKIPPED = 30  # in a row


class Match(Summary):
    """Games 0 and 1 are a pair, with the seats swapped, and so on. The test takes the pairs in that order.

    It skips a pair that only repeats earlier games, or in which a game failed by no seat's fault.
    """

    def __init__(self, first: str, second: str, margin: float = MARGIN) -> None:
        """Raises `InvalidSetup`."""
        super().__init__([first, second])
        if isinstance(margin, bool) or not isinstance(margin, Real) or not 1 <= float(margin) <= LARGEST_MARGIN:
            raise InvalidSetup("bad_batch", f"The margin must be from 1 to {LARGEST_MARGIN} Elo, not {margin!r}.")
        self._margin: float = float(margin)
        self._test: SequentialTest = SequentialTest(self._margin)
        self._waiting: dict[int, tuple[int, float | None]] = {}  # by index: the game, and the first bot's share
        self._next_index: int = 0
        self._seen: set[int] = set()
        self._pairs: list[int] = [0] * 5
        self._skipped_in_a_row: int = 0

    @property
    def verdict(self) -> MatchVerdict:
        return self._test.verdict or ("no_new_games" if self._skipped_in_a_row >= MOST_PAIRS_SKIPPED else "undecided")

    @property
    def is_decided(self) -> bool:
        return self.verdict != "undecided"

    def add(self, line: GameLine, known_as: Identity | None = None) -> None:
        super().add(line, known_as := known_as or identity(line))
        index, seats = line["index"], winners(line)
        self._waiting[index] = known_as.game, (index % 2 in seats) / len(seats) if seats else None
        while not self.is_decided and {self._next_index, self._next_index + 1} <= self._waiting.keys():
            (one, won), (other, also_won) = (self._waiting.pop(self._next_index + each) for each in (0, 1))
            self._next_index += 2
            if won is None or also_won is None or {one, other} <= self._seen:
                self._skipped_in_a_row += 1
                continue
            self._skipped_in_a_row = 0
            self._seen |= {one, other}
            self._pairs[round(2 * (won + also_won))] += 1
            self._test.add((won + also_won) / 2)

    def as_dict(self) -> MatchSummary:
        pairs = sum(self._pairs)
        score = sum(quarters * count for quarters, count in enumerate(self._pairs)) / (4 * pairs) if pairs else None
        return {
            **super().as_dict(),
            "verdict": self.verdict,
            "stronger": {"first": self.names[0], "second": self.names[1]}.get(self.verdict),
            "margin": self._margin,
            "pairs": list(self._pairs),
            "elo": round(400 * log10(score / (1 - score)), 1) if score and score < 1 else None,
        }


def match(
    first: str | BotFactory,
    second: str | BotFactory,
    options: Sequence[str] = (),
    *,
    margin: float = MARGIN,
    games: int = MOST_GAMES,
    house_rules: HouseRulesLike | None = None,
    start: StartLike | None = None,
    at: int | None = None,
    seed: int = 0,
    max_commands: int = MAX_COMMANDS,
    move_timeout: float | None = None,
    jobs: int | None = None,
    out: Place | None = None,
    resume: bool = False,
    overwrite: bool = False,
    logs: Place | None = None,
    on_line: Callable[[GameLine], object] | None = None,
) -> MatchSummary:
    """Plays until a sequential test says which bot is stronger, or that they are within `margin` Elo.

    The chance of naming a bot that is not the stronger is at most 5%, and so is that of calling them within the margin
    when they are not. It gives up after `games`. See `simulate` for the rest.
    """
    batch = Batch(
        games,
        [first, second],
        options,
        seed,
        max_commands=max_commands,
        house_rules=house_rules,
        move_timeout=move_timeout,
        start=start,
        at=at,
    )
    one, other = batch.names()
    summary = Match(one, other, margin)
    collect(batch, summary, jobs, out, resume, logs, on_line, overwrite)
    return summary.as_dict()
