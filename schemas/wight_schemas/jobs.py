"""Asking for a job. The schema is built for the types of job in `wight_service.actions.job_types`."""

from collections.abc import Mapping
from typing import Any

from marshmallow import Schema, ValidationError, fields, validates_schema

from wight_engine.types import GOALS
from wight_engine.wording import any_of, template
from wight_schemas.common import QuerySchema, seconds_to_wait, version_number, version_stamp
from wight_schemas.game.fields import RequestSchema, choice, identifier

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
                # Translators: {type} is a type of job, such as best_run.
                only = template("Only a {type} takes this.")
                raise ValidationError({name: [only.format(type=takers(name))] for name in extra})

    def takers(name: str) -> str:
        return any_of(job_type for job_type, own in parameters.items() if name in own)

    return NewJobSchema


class WaitQuerySchema(QuerySchema):
    wait = seconds_to_wait()
