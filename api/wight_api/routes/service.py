"""The service about itself: components, limits, probes and metrics."""

from collections.abc import Iterable
from functools import lru_cache

from flask import Response, request

from wight import setups
from wight import types as wire
from wight.board import components
from wight.bots.opponents import opponents
from wight.rulebook import rulebook
from wight_api import language
from wight_api.access import require_key_or_private_network
from wight_api.answers import answer
from wight_api.caching import shared
from wight_api.context import service
from wight_api.openapi import ANYONE, KEY, Routes
from wight_api.origins import IS_LOCAL
from wight_engine.box.figures import Changes, figures_with
from wight_engine.house_rules import as_data, read_house_rules
from wight_engine.types import HouseRulesLike, Json
from wight_schemas import envelopes
from wight_schemas import service as schemas
from wight_service import metrics
from wight_service.actions import bots, history, status
from wight_service.model import orders

routes = Routes("service", "Components, limits, probes and metrics.", url_prefix="")


@routes.operation(
    "GET",
    "/v1/components",
    query=schemas.CatalogueQuerySchema,
    answers={200: wire.Catalogue, 304: None},
    rate=None,
)
def read_components(query: Json) -> Response:
    """Read the map, tiles, market, trains, corporations, privates, options and bots"""
    return _catalogue_answer(query["options"], query.get("house_rules"))


@routes.operation("GET", "/v1/games/<id:game_id>/components", answers={200: wire.Catalogue, 304: None})
def read_game_components(game_id: str) -> Response:
    """Read the components under one game's options and house rules"""
    game = history.game_of(service(), game_id)
    return _catalogue_answer(game.options, game.house_rules)


def _catalogue_answer(options: Iterable[str], house_rules: HouseRulesLike | None) -> Response:
    changes = read_house_rules(house_rules).changes
    return shared(_catalogue(tuple(sorted(set(options))), changes, language.current.get()))


@lru_cache(maxsize=32)
def _catalogue(options: tuple[str, ...], changes: Changes, spoken: str) -> bytes:
    house_rules = as_data(figures_with(dict(changes)))
    choices = {
        "bots": bots.installed(),
        "opponents": opponents(bots.installed()),
        "rulebook": rulebook(options, house_rules),
        "option_details": setups.option_details(),
        "presets": setups.PRESETS,
        "house_rule_keys": setups.house_rule_keys(),
        "orders": orders.DETAILS,
    }
    return language.dumps(components(options, house_rules, language=spoken) | choices)


@routes.operation("GET", "/v1/limits", answers={200: wire.Limits}, rate=None)
def read_limits() -> Response:
    """Read the caps in force for you"""
    return answer(status.limits(service().settings, request.environ[IS_LOCAL]))


@routes.operation("GET", "/healthz", answers={200: envelopes.Health}, rate=None)
def check_alive() -> Response:
    """Check that the process answers"""
    return answer({"status": "ok"})


@routes.operation("GET", "/readyz", answers={200: envelopes.Health}, rate=None)
def check_ready() -> Response:
    """Check that the process can serve games

    That needs the store, and neither the broker nor a worker.
    """
    status.require_ready(service())
    return answer({"status": "ok"})


@routes.operation(
    "GET",
    "/metrics",
    answers={200: {"schema": {"type": "string"}, "content_type": "text/plain"}},
    rate=None,
    security=KEY + ANYONE,
)
def read_metrics() -> Response:
    """Read the metrics, for Prometheus

    A caller who is not on a private network needs an API key. It answers while Redis is away too, without the readings
    that come from there.
    """
    require_key_or_private_network()
    return Response(metrics.render(*status.readings(service())), content_type=metrics.CONTENT_TYPE)
