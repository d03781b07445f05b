"""Asking for a calculation, and collecting its result."""

from flask import Response

from wight_api.access import credentials
from wight_api.answers import answer, located
from wight_api.context import service
from wight_api.openapi import ANYONE, KEY, LOCATION, TOKEN, Routes
from wight_engine import Game
from wight_engine.types import Json
from wight_schemas import jobs as schemas
from wight_schemas.common import timestamp
from wight_service.actions import access
from wight_service.model import permissions
from wight_service.store.jobs import Job

routes = Routes("jobs", "The best run, and the forecast of nationalisation.")


@routes.operation(
    "POST",
    "/games/<id:game_id>/jobs",
    body=schemas.NewJobSchema,
    answers={202: {"schema": schemas.JobSchema, "headers": LOCATION}},
    refusals=(409, 429),
    security=TOKEN + KEY + ANYONE,
)
def request_job(game_id: str, body: Json) -> Response:
    """Ask for a best run or a forecast

    The same question about the same position is the same job. A service with API keys needs one, or a token.
    """
    access.spend(service(), credentials(), "jobs")
    hosted = service().hosted_games.read(game_id, body.get("version"), body.get("stamp"))
    access.key_owner(service(), credentials(), required=permissions.reader(hosted.record, credentials()) is None)
    return located(_job_body(service().jobs.request(hosted, _parameters(body, hosted.position.game))), 202, "jobs")


def _parameters(body: Json, game: Game) -> Json:
    """The question in full. The engine refuses here, and at no cost, one that it could never answer."""
    if body["type"] == "nationalisation":
        return {"type": body["type"]}
    corporation = body.get("corporation", game.corporation if game.step == "run" else None)
    game.best_run(corporation=corporation, budget=0)
    return {"type": body["type"], "goal": body.get("goal", "revenue"), "corporation": corporation}


@routes.operation(
    "GET", "/jobs/<id:job_id>", query=schemas.WaitQuerySchema, answers={200: schemas.JobSchema}, refusals=(429,)
)
def read_job(job_id: str, query: Json) -> Response:
    """Read a job

    With `wait`, the answer comes when it is done or has failed, or when the time is up.
    """
    jobs = service().jobs
    job = service().changes.wait(
        job_id, query["wait"], jobs.read(job_id), lambda: jobs.read(job_id), lambda job: not job.is_open
    )
    return answer(_job_body(job))


def _job_body(job: Job) -> Json:
    named = {key: getattr(job, key) for key in ("id", "status", "game", "version", "stamp", "result", "error")}
    return named | {"type": job.parameters["type"], "expires_at": timestamp(job.expires_at)}
