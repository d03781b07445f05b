"""Asking for a calculation, and collecting its result."""

from flask import Response

from wight import types as wire
from wight_api.access import credentials
from wight_api.answers import answer, located
from wight_api.context import service
from wight_api.openapi import ANYONE, KEY, LOCATION, TOKEN, Routes
from wight_api.waiting import waiter
from wight_engine.types import Json
from wight_schemas import jobs as schemas
from wight_schemas.common import timestamp
from wight_service.actions import jobs
from wight_service.actions.job_types import JOB_TYPES
from wight_service.model.jobs import Job

routes = Routes("jobs", "The best run, the forecast of nationalisation, advice and reviews.")

NewJobSchema = schemas.new_job_schema({name: each.parameters for name, each in JOB_TYPES.items()})


@routes.operation(
    "POST",
    "/games/<id:game_id>/jobs",
    body=NewJobSchema,
    answers={202: {"schema": wire.Job, "headers": LOCATION}},
    refusals=(409,),
    rate="jobs",
    security=TOKEN + KEY + ANYONE,
)
def request_job(game_id: str, body: Json) -> Response:
    """Ask for a best run, a forecast, advice or a review

    The same question about the same position is the same job. A service with API keys needs one, or a token. A job that
    failed is run again.
    """
    return located(_job_body(jobs.request(service(), credentials(), game_id, body)), 202, "jobs")


@routes.operation("GET", "/jobs/<id:job_id>", query=schemas.WaitQuerySchema, answers={200: wire.Job})
def read_job(job_id: str, query: Json) -> Response:
    """Read a job

    With `wait`, the answer comes when it is done or has failed, or when the time is up.
    """
    return answer(_job_body(jobs.read(service(), job_id, query["wait"], waiter=waiter())))


def _job_body(job: Job) -> Json:
    named = {
        key: getattr(job, key) for key in ("id", "status", "game", "version", "stamp", "progress", "result", "error")
    }
    curve = {"curve": job.curve} if job.curve else {}
    return named | curve | {"type": job.type, "expires_at": timestamp(job.expires_at)}
