"""The request that makes a proposal, or agrees to one."""

from typing import Any

from marshmallow import ValidationError, validates_schema

from wight.types import ProposalType
from wight_engine.types import Json
from wight_engine.wording import say
from wight_schemas.common import version_number
from wight_schemas.game.fields import RequestSchema, word


class NewProposalSchema(RequestSchema):
    """What to do once all agree. Sending it again is safe."""

    type = word("`end` finishes the game with the scores as they stand. `abandon` gives it no result.", ProposalType)
    to = version_number("For a rewind: the version whose position to restore.", required=False)
    version = version_number("If given, the game must still be at this version.", required=False)

    @validates_schema
    def _only_a_rewind_has_to(self, data: Json, **_: Any) -> None:
        if (data.get("to") is not None) != (data["type"] == "rewind"):
            raise ValidationError(say("A rewind needs it, and no other proposal takes it."), "to")
