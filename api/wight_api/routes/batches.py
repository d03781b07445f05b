"""Batches of games between bots, played by the workers."""

from functools import partial
from itertools import chain, islice

from flask import Response

from wight import types as wire
from wight_api.access import credentials, request_key
from wight_api.answers import answer, located
from wight_api.child_process import file_reader
from wight_api.context import service
from wight_api.openapi import ANYONE, IDEMPOTENCY_KEY, KEY, LOCATION, Routes
from wight_api.waiting import waiter
from wight_engine.types import Json
from wight_schemas import batches as schemas
from wight_schemas import envelopes
from wight_schemas.common import timestamp
from wight_schemas.jobs import WaitQuerySchema
from wight_service.actions import batches
from wight_service.model.batches import BatchRecord

routes = Routes("batches", "Games between bots, by the thousand.")

LINES_SENT_AT_ONCE = 500
JSON_LINES = "application/x-ndjson"
RESULT_LINES = {
    "type": "string",
    "description": "One `BatchResult` on each line.",
    "contentMediaType": JSON_LINES,
    "contentSchema": {"type": "array", "items": wire.GameLine},
}


@routes.operation(
    "POST",
    "/batches",
    body=schemas.NewBatchSchema,
    answers={202: {"schema": wire.HostedBatch, "headers": LOCATION}},
    rate="creations",
    needs_key=True,
    security=KEY + ANYONE,
    parameters=[IDEMPOTENCY_KEY],
)
def create_batch(body: Json) -> Response:
    """Start a batch

    A service with no API keys takes batches only from a private network.

    With `start`, every game goes on from one position. The file must fit into the body's limit, which a wight file of a
    whole game does, and its moves are checked as an import's are. The server does not keep its players' names.
    """
    read = partial(file_reader.call, credentials().sender, batches.read_start)
    batch = batches.create(service(), credentials(), body, read, request_key())
    return located(_batch_body(batch), 202, "batches")


@routes.operation(
    "GET",
    "/batches",
    query=schemas.BatchesQuerySchema,
    answers={200: envelopes.BatchListing},
    security=KEY + ANYONE,
)
def list_batches(query: Json) -> Response:
    """List the batches of your API key

    A service with no keys lists batches to those to whom it lists games. A page may be short or empty and still have a
    `next`.
    """
    found, cursor = batches.page(service(), credentials(), **query)
    return answer({"batches": list(map(_batch_body, found)), "next": cursor})


@routes.operation("GET", "/batches/<id:batch_id>", query=WaitQuerySchema, answers={200: wire.HostedBatch})
def read_batch(batch_id: str, query: Json) -> Response:
    """Read a batch

    With `wait`, the answer comes when more games are done or it has its summary, or when the time is up.
    """
    return answer(_batch_body(batches.read(service(), batch_id, query["wait"], waiter=waiter())))


@routes.operation(
    "GET",
    "/batches/<id:batch_id>/results",
    query=schemas.ResultsQuerySchema,
    answers={200: {"schema": RESULT_LINES, "content_type": JSON_LINES, "plain_type": "text/plain"}},
)
def read_results(batch_id: str, query: Json) -> Response:
    """Read a batch's results

    JSON Lines, in order, as far as the first game that has not been played yet.
    """
    lines = batches.results(service(), batch_id, query["after"])
    pieces = iter(lambda: b"".join(islice(lines, LINES_SENT_AT_ONCE)), b"")
    # The first piece is read now, while a failure can still become a 503.
    return Response(chain([next(pieces, b"")], pieces), content_type=JSON_LINES)


@routes.operation("DELETE", "/batches/<id:batch_id>", answers={200: wire.HostedBatch}, security=KEY + ANYONE)
def cancel_batch(batch_id: str) -> Response:
    """Cancel a batch

    The results so far stay until it expires. Games can finish out of order, and the results and the summary stop at the
    first that was not played, so they may cover fewer games than `done`.
    """
    return answer(_batch_body(batches.cancel(service(), credentials(), batch_id)))


def _batch_body(batch: BatchRecord) -> Json:
    named = {key: getattr(batch, key) for key in ("id", "status", "done", "revision", "summary")}
    times = {key: timestamp(time) for key in ("created_at", "expires_at") if (time := getattr(batch, key))}
    return named | {"house_rules": {}} | batch.plan | times
