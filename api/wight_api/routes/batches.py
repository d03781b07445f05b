"""Batches of games between bots, played by the workers."""

from itertools import chain, islice

from flask import Response

import wight
from wight_api.access import credentials, request_key
from wight_api.answers import answer, located
from wight_api.context import service
from wight_api.openapi import ANYONE, IDEMPOTENCY_KEY, KEY, LOCATION, Routes
from wight_engine import REVISION
from wight_engine.types import Json
from wight_schemas import batches as schemas
from wight_schemas.common import timestamp
from wight_schemas.jobs import WaitQuerySchema
from wight_service.actions import access, bots
from wight_service.errors import Refusal
from wight_service.store.batches import BatchRecord

routes = Routes("batches", "Games between bots, by the thousand.")

LINES_SENT_AT_ONCE = 500


@routes.operation(
    "POST",
    "/batches",
    body=schemas.NewBatchSchema,
    answers={202: {"schema": schemas.BatchSchema, "headers": LOCATION}},
    refusals=(429,),
    security=KEY + ANYONE,
    parameters=[IDEMPOTENCY_KEY],
)
def create_batch(body: Json) -> Response:
    """Start a batch"""
    owner = access.key_owner(service(), credentials(), required=True)
    access.spend(service(), credentials(), "creations")
    bots.require_installed(body["bots"])
    if body["games"] > (most := service().settings.max_batch_games):
        raise Refusal("batch_too_large", f"A batch may have {most:,} games at most. Split it with `first`.")
    plan: Json = {"options": [], "seed": 0, "first": 0} | body
    wight.Batch(**plan)  # raises for a table that cannot be set up
    return located(
        _batch_body(
            service().batches.create(plan, REVISION, owner, access.idempotency(credentials(), request_key(), plan))
        ),
        202,
        "batches",
    )


@routes.operation(
    "GET", "/batches/<id:batch_id>", query=WaitQuerySchema, answers={200: schemas.BatchSchema}, refusals=(429,)
)
def read_batch(batch_id: str, query: Json) -> Response:
    """Read a batch

    With `wait`, the answer comes when more games are done or it has its summary, or when the time is up.
    """
    batches = service().batches
    first = batches.read(batch_id)

    def is_news(batch: BatchRecord) -> bool:
        return batch.summary is not None or batch.done != first.done

    return answer(
        _batch_body(service().changes.wait(batch_id, query["wait"], first, lambda: batches.read(batch_id), is_news))
    )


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
    lines = service().batches.results(service().batches.read(batch_id), query["after"])
    pieces = iter(lambda: b"".join(islice(lines, LINES_SENT_AT_ONCE)), b"")
    # The first piece is read now, while a failure can still become a 503.
    return Response(chain([next(pieces, b"")], pieces), content_type="application/x-ndjson")


@routes.operation(
    "DELETE", "/batches/<id:batch_id>", answers={200: schemas.BatchSchema}, refusals=(403,), security=KEY + ANYONE
)
def cancel_batch(batch_id: str) -> Response:
    """Cancel a batch

    The results so far stay until it expires.
    """
    owner, batch = access.key_owner(service(), credentials(), required=True), service().batches.read(batch_id)
    if owner is not None and owner != batch.owner:
        raise Refusal("not_your_batch", "That batch belongs to another API key.")
    return answer(_batch_body(service().batches.cancel(batch)))


def _batch_body(batch: BatchRecord) -> Json:
    named = {key: getattr(batch, key) for key in ("id", "status", "done", "revision", "summary")}
    return named | batch.plan | {"expires_at": timestamp(batch.expires_at)}
