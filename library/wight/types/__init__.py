"""TypedDicts and Literals for all the data that wight takes and gives. At run time it is plain JSON data.

The engine's are for commands, offers, events, views, runs, steps and codes. The modules here add the library's own.
"""

from wight.types.batches import (
    BatchSummary,
    FailedGame,
    GameLine,
    Meetings,
    Rating,
    Spread,
    Standing,
    TournamentSummary,
)
from wight.types.files import FileErrorCode, FileFormat
from wight.types.following import (
    Change,
    Changes,
    ChangeStatus,
    Delivery,
    DeliveryError,
    NewWebhook,
    Notice,
    NoticeData,
    Webhook,
    WebhookEvent,
    WebhookFormat,
)
from wight.types.hosted import (
    Deadline,
    GameStatus,
    HostedGame,
    ListedGame,
    LogEntry,
    Message,
    NewGame,
    Orders,
    Outcome,
    Seat,
    Tokens,
    You,
)
from wight.types.people import Lobby, Member, NewLobby, NewPerson, Person, PersonalGame
from wight.types.reports import Analysis, PlayerAnalysis, RoundStatistics, RunAnalysis, Statistics
from wight.types.reviews import Advice, RatedMove, Review, RoundStart, TurningPoint
from wight.types.service import Catalogue, HostedBatch, Job, JobError, JobResult, JobType, Limits, Problem
from wight_engine import types as _engine_types
from wight_engine.types import *  # noqa: F403

__all__ = [
    "Advice",
    "Analysis",
    "BatchSummary",
    "Catalogue",
    "Change",
    "ChangeStatus",
    "Changes",
    "Deadline",
    "Delivery",
    "DeliveryError",
    "FailedGame",
    "FileErrorCode",
    "FileFormat",
    "GameLine",
    "GameStatus",
    "HostedBatch",
    "HostedGame",
    "Job",
    "JobError",
    "JobResult",
    "JobType",
    "Limits",
    "ListedGame",
    "Lobby",
    "LogEntry",
    "Meetings",
    "Member",
    "Message",
    "NewGame",
    "NewLobby",
    "NewPerson",
    "NewWebhook",
    "Notice",
    "NoticeData",
    "Orders",
    "Outcome",
    "Person",
    "PersonalGame",
    "PlayerAnalysis",
    "Problem",
    "RatedMove",
    "Rating",
    "Review",
    "RoundStart",
    "RoundStatistics",
    "RunAnalysis",
    "Seat",
    "Spread",
    "Standing",
    "Statistics",
    "Tokens",
    "TournamentSummary",
    "TurningPoint",
    "Webhook",
    "WebhookEvent",
    "WebhookFormat",
    "You",
]
__all__ += _engine_types.__all__
