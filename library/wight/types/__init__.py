"""TypedDicts and Literals for all the data that wight takes and gives. At run time it is plain JSON data.

The engine's are for commands, offers, events, views, runs, steps and codes. The modules here add the library's own.
"""

from wight.types.batches import *
from wight.types.files import *
from wight.types.findings import *
from wight.types.following import *
from wight.types.hosted import *
from wight.types.people import *
from wight.types.ratings import *
from wight.types.reports import *
from wight.types.reviews import *
from wight.types.service import *
from wight_engine import types as _engine_types
from wight_engine.types import *

__all__ = [
    "Advice",
    "Analysis",
    "BatchSummary",
    "Catalogue",
    "Change",
    "ChangeStatus",
    "Changes",
    "Control",
    "Curve",
    "Deadline",
    "DecisionKind",
    "Delivery",
    "DeliveryError",
    "Device",
    "DeviceKind",
    "Experiment",
    "FailedGame",
    "FileErrorCode",
    "FileFormat",
    "Findings",
    "GameLine",
    "GameStatus",
    "HostedBatch",
    "HostedGame",
    "HouseRuleKey",
    "Job",
    "JobError",
    "JobResult",
    "JobType",
    "Language",
    "Languages",
    "Lapse",
    "Limits",
    "ListedGame",
    "Lobby",
    "LogEntry",
    "Loss",
    "MatchSummary",
    "MatchVerdict",
    "Meetings",
    "Member",
    "Message",
    "NewGame",
    "NewLobby",
    "NewPerson",
    "NewWebhook",
    "Notice",
    "NoticeData",
    "OptionDetails",
    "OrderDetails",
    "Orders",
    "Outcome",
    "PageMessages",
    "Person",
    "PersonalGame",
    "PlayerAnalysis",
    "Preset",
    "Problem",
    "Profile",
    "Proposal",
    "ProposalType",
    "RankedProfile",
    "RatedGame",
    "RatedMove",
    "RatedSeat",
    "Rating",
    "ReportChange",
    "ReportFigure",
    "ReportTopic",
    "ReportedFile",
    "Review",
    "RoundStart",
    "RoundStatistics",
    "RunAnalysis",
    "Seat",
    "SignInLink",
    "Spread",
    "Standing",
    "Start",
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
