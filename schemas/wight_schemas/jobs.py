"""Jobs: the best run, and the forecast of nationalisation."""

from typing import Any

from marshmallow import ValidationError, fields, validates_schema

from wight_engine.types import GOALS
from wight_schemas.common import QuerySchema, moment, seconds_to_wait, version_number, version_stamp
from wight_schemas.game.fields import GameSchema, RequestSchema, choice, identifier, nested, number, text

JOB_TYPES = ("best_run", "nationalisation")
RUN_ONLY = ("goal", "corporation")


class NewJobSchema(RequestSchema):
    """A question about one version of a game."""

    type = choice("What to work out.", JOB_TYPES)
    goal = choice("For `best_run`: revenue, the default, or revenue and subsidy together.", GOALS, required=False)
    corporation = identifier("For `best_run`: whose trains. Needed at any step but `run`.", required=False)
    version = version_number("By default, the latest.", required=False)
    stamp = version_stamp()

    @validates_schema
    def fits_its_type(self, job: dict[str, Any], **_: Any) -> None:
        if job["type"] != "best_run" and (extra := [name for name in RUN_ONLY if job.get(name)]):
            raise ValidationError({name: ["Only a best_run takes this."] for name in extra})


class JobErrorSchema(GameSchema):
    """Why a job failed."""

    code = text("As in a problem.")
    message = text()


class JobSchema(GameSchema):
    """A job, and its answer once there is one."""

    id = text()
    type = choice("", JOB_TYPES)
    status = choice("A failed job can be asked for again.", ("queued", "running", "done", "failed"))
    game = text("The game's id.")
    version = number("The version that it is about.")
    stamp = text("That version's stamp.")
    result = fields.Raw(
        required=True,
        metadata={
            "description": "Null until it is done.",
            "oneOf": [
                *({"$ref": f"#/components/schemas/{name}"} for name in ("BestRun", "Forecast")),
                {"type": "null"},
            ],
        },
    )
    error = nested(JobErrorSchema, "Null unless it failed.", allow_none=True)
    expires_at = moment("When it is forgotten.")


class WaitQuerySchema(QuerySchema):
    wait = seconds_to_wait()
