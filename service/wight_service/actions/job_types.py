"""The types of job. The request's schema, the OpenAPI document and the workers all follow this one table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from marshmallow import fields

from wight.reviews.advice import require_a_decision, translatable_advice
from wight.reviews.reviewing import translatable_review
from wight.types import Advice, BestRun, Curve, Forecast, JobResult, JobType, Review
from wight_engine import Game
from wight_engine.types import Json
from wight_schemas.jobs import BEST_RUN_PARAMETERS
from wight_service.actions.history import Past


@dataclass(frozen=True)
class Question:
    """What a worker has for a job: its own copy of the game, and the `parameters` that `prepare` gave."""

    game: Game
    parameters: Json
    past: Past | None
    on_progress: Callable[[float], None]
    on_curve: Callable[[Curve], None]


@dataclass(frozen=True, kw_only=True)
class Calculation:
    """What one type of job takes, does and gives."""

    # The optional fields that a request of this type may have.
    parameters: Mapping[str, fields.Field[Any]]
    # Runs in the API, so it must be quick. It gives every parameter with its default filled in, so that equal
    # questions are one job, and raises IllegalCommand for a question that has no answer.
    prepare: Callable[[Game, Json], Json]
    # Runs in a worker, and must depend on nothing but the question.
    work: Callable[[Question], JobResult]
    result: type
    # Whether the question has the game's `past`.
    needs_past: bool = False
    # Whether it is refused in a game whose host has switched advice off.
    is_advice: bool = False


def _prepare_best_run(game: Game, asked: Json) -> Json:
    corporation = asked.get("corporation", game.corporation if game.step == "run" else None)
    game.best_run(corporation=corporation, budget=0)  # makes the engine's checks, and no search
    return {"goal": asked.get("goal", "revenue"), "corporation": corporation}


def _prepare_advice(game: Game, asked: Json) -> Json:
    require_a_decision(game)
    return {}


def _review(question: Question) -> JobResult:
    assert question.past
    file, versions = question.past
    return translatable_review(file, question.on_progress, versions, question.on_curve)


JOB_TYPES: dict[JobType, Calculation] = {
    "best_run": Calculation(
        parameters=BEST_RUN_PARAMETERS,
        prepare=_prepare_best_run,
        work=lambda asked: asked.game.best_run(asked.parameters["goal"], asked.parameters["corporation"]),
        result=BestRun,
    ),
    "nationalisation": Calculation(
        parameters={},
        prepare=lambda game, asked: {},
        work=lambda asked: asked.game.forecast(),
        result=Forecast,
    ),
    "advice": Calculation(
        parameters={},
        prepare=_prepare_advice,
        work=lambda asked: translatable_advice(asked.game),
        result=Advice,
        is_advice=True,
    ),
    "review": Calculation(
        parameters={},
        prepare=lambda game, asked: {},
        work=_review,
        result=Review,
        needs_past=True,
        is_advice=True,
    ),
}
