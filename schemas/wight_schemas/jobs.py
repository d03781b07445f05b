"""Jobs. The schemas are built for the types of job that the service has, in `wight_service.actions.job_types`."""

from collections.abc import Mapping
from typing import Any

from marshmallow import Schema, ValidationError, fields, validates_schema

from wight_engine.types import GOALS
from wight_schemas.common import QuerySchema, moment, seconds_to_wait, version_number, version_stamp
from wight_schemas.game.fields import (
    GameSchema,
    RequestSchema,
    TaggedUnion,
    Variants,
    choice,
    identifier,
    nested,
    number,
    text,
)
from wight_schemas.reviews import fraction

BEST_RUN_PARAMETERS = {
    "goal": choice("For `best_run`: revenue, the default, or revenue and subsidy together.", GOALS, required=False),
    "corporation": identifier("For `best_run`: whose trains. Needed at any step but `run`.", required=False),
}


def new_job_schema(parameters: Mapping[str, Mapping[str, fields.Field[Any]]]) -> type[Schema]:
    """The request for a job, given the parameters of each type."""
    every_parameter = {name: field for own in parameters.values() for name, field in own.items()}

    class NewJobSchema(RequestSchema):
        """A question about one version of a game."""

        type = choice("What to work out.", parameters)
        version = version_number("By default, the latest.", required=False)
        stamp = version_stamp()

        class Meta:
            include = every_parameter

        @validates_schema
        def fits_its_type(self, job: dict[str, Any], **_: Any) -> None:
            extra = [
                name for name in every_parameter if job.get(name) is not None and name not in parameters[job["type"]]
            ]
            if extra:
                raise ValidationError({name: [f"Only a {takers(name)} takes this."] for name in extra})

    def takers(name: str) -> str:
        return " or ".join(job_type for job_type, own in parameters.items() if name in own)

    return NewJobSchema


class JobErrorSchema(GameSchema):
    """Why a job failed."""

    code = text("As in a problem.")
    message = text()


class _JobSchema(GameSchema):
    """The fields that every type of job has."""

    id = text()
    status = choice("A failed job can be asked for again.", ("queued", "running", "done", "failed"))
    game = text("The game's id.")
    version = number("The version that it is about.")
    stamp = text("That version's stamp.")
    progress = fraction("The share of the work that is done. Only a review has values between 0 and 1.")
    error = nested(JobErrorSchema, "Null unless it failed.", allow_none=True)
    expires_at = moment("When it is deleted.")


def job_schema(results: Mapping[str, type[Schema]]) -> type[TaggedUnion]:
    """A job as it is answered, given the schema of each type's result."""
    jobs = Variants("Job", _JobSchema)
    for name, result in results.items():
        jobs.add(name, f"A job of type `{name}`.", result=nested(result, "Null until it is done.", allow_none=True))

    class JobField(TaggedUnion):
        """A job, and its answer once there is one. Its `type` says what its `result` is."""

        component = "Job"
        variants = jobs

    return JobField


class WaitQuerySchema(QuerySchema):
    wait = seconds_to_wait()
