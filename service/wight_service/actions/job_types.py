"""The types of job. The request's schema, the OpenAPI document and the workers all follow this one table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from marshmallow import Schema, fields

from wight.types import JobResult, JobType
from wight_engine import Game
from wight_engine.types import Json
from wight_schemas.game.reports import ForecastSchema
from wight_schemas.game.runs import BestRunSchema
from wight_schemas.jobs import BEST_RUN_PARAMETERS


@dataclass(frozen=True, kw_only=True)
class Calculation:
    """What one type of job takes, does and gives."""

    # The optional fields that a request of this type may have.
    parameters: Mapping[str, fields.Field[Any]]
    # Runs in the API, so it must be quick. It gives every parameter with its default filled in, so that equal
    # questions are one job, and raises IllegalCommand for a question that has no answer.
    prepare: Callable[[Game, Json], Json]
    # Runs in a worker, on its own copy of the game, with what `prepare` gave. It must depend on nothing else.
    work: Callable[[Game, Json], JobResult]
    result: type[Schema]


def _prepare_best_run(game: Game, asked: Json) -> Json:
    corporation = asked.get("corporation", game.corporation if game.step == "run" else None)
    game.best_run(corporation=corporation, budget=0)  # makes the engine's checks, and no search
    return {"goal": asked.get("goal", "revenue"), "corporation": corporation}


JOB_TYPES: dict[JobType, Calculation] = {
    "best_run": Calculation(
        parameters=BEST_RUN_PARAMETERS,
        prepare=_prepare_best_run,
        work=lambda game, parameters: game.best_run(parameters["goal"], parameters["corporation"]),
        result=BestRunSchema,
    ),
    "nationalisation": Calculation(
        parameters={},
        prepare=lambda game, asked: {},
        work=lambda game, parameters: game.forecast(),
        result=ForecastSchema,
    ),
}
