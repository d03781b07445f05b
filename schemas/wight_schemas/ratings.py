"""The request for the ladder."""

from wight_engine.wording import say
from wight_schemas.common import WholeMatch
from wight_schemas.game.fields import text
from wight_schemas.games import PageQuerySchema


class LadderQuerySchema(PageQuerySchema):
    cursor = text(
        "The `next` of the page before. Empty for the first page.",
        required=False,
        validate=WholeMatch("^[0-9]{0,9}$", error=say("Not a cursor of the ladder.")),
    )
