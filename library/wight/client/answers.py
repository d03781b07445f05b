"""The released home of the client's types. New programs import them from `wight.types`."""

from wight.types import GameStatus as Status
from wight.types import (
    Goal,
    HostedBatch,
    HostedGame,
    Job,
    JobType,
    ListedGame,
    LogEntry,
    NewGame,
    Orders,
    Outcome,
    Seat,
    Tokens,
    You,
)

__all__ = [
    "Goal",
    "HostedBatch",
    "HostedGame",
    "Job",
    "JobType",
    "ListedGame",
    "LogEntry",
    "NewGame",
    "Orders",
    "Outcome",
    "Seat",
    "Status",
    "Tokens",
    "You",
]
