"""What the OpenAPI document calls the types of the answers. Generated clients use these names, so they stay."""

from typing import Any, get_args, get_type_hints

from wight import types
from wight_schemas.problems import PROBLEM_CODE

RENAMED: dict[type, str] = {
    types.AuctionView: "Auction",
    types.CorporationView: "CorporationState",
    types.GameLine: "BatchResult",
    types.HostedBatch: "Batch",
    types.ListedGame: "GameSummary",
    types.LogEntry: "Entry",
    types.NewGame: "CreatedGame",
    types.NewLobby: "OpenedLobby",
    types.NewPerson: "CreatedPerson",
    types.NewWebhook: "CreatedWebhook",
    types.Outcome: "PlayedGame",
    types.PlayerView: "PlayerState",
    types.View: "State",
}
# A later release may add to these sets, so a field of one is published as its known words or any other text.
GROWING_SETS: dict[Any, str] = {
    PROBLEM_CODE: "ProblemCode",
    types.DeliveryError: "DeliveryError",
    types.DeviceKind: "DeviceKind",
    types.Ending: "ResultReason",
    types.ExplanationCode: "ExplanationCode",
    types.InvitationStatus: "InvitationStatus",
    types.HintCode: "HintCode",
    types.ProposalType: "ProposalType",
    types.RefusalCode: "RunProblemCode",
    types.Remark: "Remark",
    types.TopicId: "TopicId",
    types.WebhookEvent: "WebhookEvent",
    get_type_hints(types.Deadline)["then"]: "DeadlineThen",
    get_type_hints(types.LogEntry)["kind"]: "EntryKind",
    get_args(get_type_hints(types.LogEntry)["by"])[0]: "EntryBy",
}


def name_of(typed: type) -> str:
    """A command is published by its request's schema, so here its type stands for its offer."""
    return RENAMED.get(typed) or typed.__name__.removesuffix("Info").replace("Command", "Offer")
