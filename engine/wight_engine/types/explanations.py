"""What `Game.explanations` gives."""

from typing import Annotated, Any, Literal, TypedDict

from wight_engine.types.codes import RefusalCode
from wight_engine.types.commands import Command

ExplanationCode = Literal[
    RefusalCode, "not_floated", "pass_leaves_unfloated", "no_train", "no_route", "receivership", "insolvency",
    "bankruptcy", "nationalised", "short_runs", "forced_payout", "building_closed", "over_train_limit",
    "no_token_to_place", "sale_declined",
]  # fmt: skip


class Explanation(TypedDict):
    """Why a move is not offered, or why a corporation does less than one might expect."""

    code: Annotated[ExplanationCode, "With `refused`, the code of that refusal. Otherwise it names the circumstance."]
    text: Annotated[str, "The reason, for a player."]
    params: Annotated[dict[str, Any], "The values that `text` was made from."]
    corporation: Annotated[str | None, "The corporation that it is about, if any."]
    refused: Annotated[Command | None, "A move that is not offered. It stands for others like it, as at other prices."]
