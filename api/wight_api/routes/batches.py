"""Batches of games between bots, played by the workers."""

from itertools import chain, islice

from flask import Response

from wight_api.access import credentials, request_key
from wight_api.answers import answer, located
from wight_api.context import service
from wight_api.openapi import ANYONE, IDEMPOTENCY_KEY, KEY, LOCATION, Routes
from wight_api.waiting import waiter
from wight_engine.types import Json
from wight_schemas import batches as schemas
from wight_schemas.common import timestamp
from wight_schemas.jobs import WaitQuerySchema
from wight_service.actions import batches
from wight_service.model.batches import BatchRecord

routes = Routes("batches", "Games between bots, by the thousand.")

LINES_SENT_AT_ONCE = 500


@routes.operation(
    "POST",
    "/batches",
    body=schemas.NewBatchSchema,
    answers={202: {"schema": schemas.BatchSchema, "headers": LOCATION}},
    rate="creations",
    needs_key=True,
    security=KEY + ANYONE,
    parameters=[IDEMPOTENCY_KEY],
)
def create_batch(body: Json) -> Response:
    """Start a batch"""
    batch = batches.create(service(), credentials(), body, request_key())
    return located(_batch_body(batch), 202, "batches")


@routes.operation("GET", "/batches/<id:batch_id>", query=WaitQuerySchema, answers={200: schemas.BatchSchema})
def read_batch(batch_id: str, query: Json) -> Response:
    """Read a batch

    With `wait`, the answer comes when more games are done or it has its summary, or when the time is up.
    """
    return answer(_batch_body(batches.read(service(), batch_id, query["wait"], waiter=waiter())))


@routes.operation(
    "GET",
    "/batches/<id:batch_id>/results",
    query=schemas.ResultsQuerySchema,
    answers={200: {"schema": schemas.RESULT_LINES, "content_type": "application/x-ndjson"}},
)
def read_results(batch_id: str, query: Json) -> Response:
    """Read a batch's results

    JSON Lines, in order, as far as the first game that has not been played yet.
    """
    lines = batches.results(service(), batch_id, query["after"])
    pieces = iter(lambda: b"".join(islice(lines, LINES_SENT_AT_ONCE)), b"")
    # The first piece is read now, while a failure can still become a 503.
    return Response(chain([next(pieces, b"")], pieces), content_type="application/x-ndjson")


@routes.operation(
    "DELETE", "/batches/<id:batch_id>", answers={200: schemas.BatchSchema}, refusals=(403,), security=KEY + ANYONE
)
def cancel_batch(batch_id: str) -> Response:
    """Cancel a batch

    The results so far stay until it expires. Games can finish out of order, and the results and the summary stop at the
    first that was not played, so they may cover fewer games than `done`.
    """
    return answer(_batch_body(batches.cancel(service(), credentials(), batch_id)))


def _batch_body(batch: BatchRecord) -> Json:
    named = {key: getattr(batch, key) for key in ("id", "status", "done", "revision", "summary")}
    return named | {"house_rules": {}} | batch.plan | {"expires_at": timestamp(batch.expires_at)}
