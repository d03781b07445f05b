"""The deadline of a game or a lobby."""

from typing import Any

from marshmallow import ValidationError, validates_schema

from wight_engine.types import Json
from wight_engine.wording import say
from wight_schemas.common import bot_name
from wight_schemas.game.fields import RequestSchema, choice, number

MAX_DEADLINE_SECONDS = 365 * 86_400


class NewDeadlineSchema(RequestSchema):
    """How long a player is to have for each decision, and what is to happen then."""

    seconds = number("Time with service, counted from the latest entry of the log.", 1, MAX_DEADLINE_SECONDS)
    then = choice(
        "Remind the player once, let a bot play their seat until they return (never the last person's), or resign it.",
        ("remind", "bot", "resign"),
    )
    bot = bot_name("The stand-in, if `then` is `bot`. By default, `greedy`.")

    @validates_schema
    def _bot_is_used(self, data: Json, **_: Any) -> None:
        if data.get("bot") and data["then"] != "bot":
            raise ValidationError(say("Only for a deadline whose `then` is `bot`."), "bot")
