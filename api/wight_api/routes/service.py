"""The service about itself: components, limits, probes and metrics."""

import logging
from collections.abc import Iterator
from functools import lru_cache

import orjson
from flask import Response, request

from wight.board import components
from wight.files import MAX_FILE_BYTES
from wight_api.answers import answer
from wight_api.context import service
from wight_api.openapi import Routes
from wight_engine.types import Json
from wight_schemas import service as schemas
from wight_service import metrics
from wight_service.actions import access, bots
from wight_service.errors import Unavailable
from wight_service.metrics import Reading
from wight_service.settings import QUEUES
from wight_service.store.outages import REDIS_ERRORS

routes = Routes("service", "Components, limits, probes and metrics.", url_prefix="")

logger = logging.getLogger(__name__)


@routes.operation(
    "GET", "/v1/components", query=schemas.CatalogueQuerySchema, answers={200: schemas.CatalogueSchema, 304: None}
)
def read_components(query: Json) -> Response:
    """Read the map, tiles, market, trains, corporations, privates, options and bots"""
    response = Response(_catalogue(tuple(sorted(set(query["options"])))), content_type="application/json")
    response.cache_control.no_cache = True
    response.add_etag()
    response.make_conditional(request)
    return response


@lru_cache(maxsize=32)
def _catalogue(options: tuple[str, ...]) -> bytes:
    return orjson.dumps(components(options) | {"bots": bots.installed()})


@routes.operation("GET", "/v1/limits", answers={200: schemas.LimitsSchema})
def read_limits() -> Response:
    """Read the caps in force"""
    settings = service().settings
    limits = {name: getattr(settings, name) for name in schemas.LimitsSchema().fields}
    limits |= {
        f"rate_{kind}": access.rate_in_force(service().settings, kind) for kind in ("creations", "commands", "jobs")
    }
    limits["max_import_bytes"] = min(settings.max_import_bytes, MAX_FILE_BYTES)
    limits["game_ttl_seconds"] = settings.game_ttl_seconds or None
    return answer(limits)


@routes.operation("GET", "/healthz", answers={200: schemas.HealthSchema})
def check_alive() -> Response:
    """Check that the process answers"""
    return answer({"status": "ok"})


@routes.operation("GET", "/readyz", answers={200: schemas.HealthSchema})
def check_ready() -> Response:
    """Check that the process can serve games

    That needs the store, and neither the broker nor a worker.
    """
    if service().changes.is_closed:
        raise Unavailable("shutting_down", "This process is stopping.")
    service().database.probe()
    return answer({"status": "ok"})


@routes.operation("GET", "/metrics", answers={200: {"schema": {"type": "string"}, "content_type": "text/plain"}})
def read_metrics() -> Response:
    """Read the metrics, for Prometheus

    It answers while Redis is away too, without the readings that come from there.
    """
    readings: list[Reading] = []
    for source, read in (("store", _store_readings), ("broker", _broker_readings)):
        is_up = True
        try:
            readings += read()
        except (*REDIS_ERRORS, Unavailable) as error:
            logger.warning("The %s gave no readings: %r", source, error)
            is_up = False
        readings.append(Reading(f"wight_{source}_up", f"Whether the {source} answers.", is_up))
    return Response(metrics.render(*readings), content_type=metrics.CONTENT_TYPE)


def _store_readings() -> Iterator[Reading]:
    pending, failing, oldest = service().outbox.counts()
    yield Reading("wight_flags", "Pending work.", pending, "queue")
    yield Reading("wight_failing_flags", "Work that has been tried three times or more.", failing, "queue")
    yield Reading(
        "wight_oldest_flag_seconds", "The longest that no worker has attended to pending work.", oldest, "queue"
    )
    yield Reading("wight_store_memory_ratio", "How full the fullest server is.", service().memory.fullest())


def _broker_readings() -> Iterator[Reading]:
    depths = {queue: service().broker.depth(queue) for queue in QUEUES}
    yield Reading("wight_queue_depth", "Tasks waiting in the broker.", depths, "queue")
