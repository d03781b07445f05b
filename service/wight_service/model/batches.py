"""A batch of games between bots, and how it divides into the chunks that workers play."""

from dataclasses import dataclass

from wight.types import BatchSummary
from wight_engine.types import Json

MAX_CHUNK_GAMES = 64
# A game of any other bot may take seconds or minutes, and is a chunk by itself.
QUICK_BOTS = frozenset({"random", "greedy"})


@dataclass(frozen=True)
class BatchTerms:
    """What never changes about a batch. `revision` is of the rules.

    `plan` holds the arguments of `wight.Batch`, but its `start` is only a `wight.types.Start`: the file is kept apart.
    """

    owner: str | None
    plan: Json
    revision: int
    chunk_games: int

    @property
    def chunks(self) -> int:
        return len(range(0, self.plan["games"], self.chunk_games))

    def indexes(self, chunk: int) -> range:
        """The games of one chunk."""
        games = range(self.plan["first"], self.plan["first"] + self.plan["games"])
        return games[chunk * self.chunk_games : (chunk + 1) * self.chunk_games]


@dataclass(frozen=True)
class BatchRecord(BatchTerms):
    """A stored batch, with its progress."""

    id: str
    status: str
    done: int
    created_at: int | None  # format 1 has none
    expires_at: int
    summary: BatchSummary | None

    @property
    def is_open(self) -> bool:
        return self.status in ("queued", "running")


def chunk_size(plan: Json, window: int) -> int:
    """Small enough that even a short batch has `window` chunks to spread over the workers."""
    return max(1, min(MAX_CHUNK_GAMES, plan["games"] // window)) if QUICK_BOTS.issuperset(plan["bots"]) else 1
