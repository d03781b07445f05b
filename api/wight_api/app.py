"""The one place that wires the API together."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any
from wsgiref.types import WSGIApplication

from flask import Flask, Request
from flask_cors import CORS
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import MapAdapter

from wight_api import compression, openapi, problems
from wight_api.observing import Observed
from wight_api.origins import OriginCheck
from wight_api.pictures import Pictures
from wight_api.routes import (
    batches,
    bots,
    devices,
    feed,
    files,
    games,
    jobs,
    languages,
    lobbies,
    messages,
    moves,
    pages,
    people,
    proposals,
    qr_codes,
    ratings,
    seats,
    webhooks,
)
from wight_api.routes import service as service_routes
from wight_api.scheduling.throttling import Throttled
from wight_api.unchanged import UnchangedGames
from wight_service.actions.deadlines import start_beating
from wight_service.service import Service
from wight_service.settings import Settings

DOCUMENTED = tuple(
    module.routes
    for module in (
        games,
        moves,
        seats,
        proposals,
        messages,
        people,
        devices,
        qr_codes,
        lobbies,
        bots,
        ratings,
        jobs,
        files,
        batches,
        feed,
        webhooks,
        languages,
        service_routes,
    )
)


class LeanFlask(Flask):
    """Without the work that Flask does in every request for features that the API lacks."""

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """No route under /v1 redirects or builds an address, so it needs neither the host nor the query."""
        if request and request.path.startswith("/v1/"):
            return MapAdapter(self.url_map, "", request.script_root, "", request.scheme, request.path, request.method)
        return super().create_url_adapter(request)

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view or hook is a coroutine."""
        return func


def create_app(settings: Settings | None = None, service: Service | None = None) -> Flask:
    """The WSGI application. It starts even while Redis is away. Raises BadSetting if it must read the environment."""
    is_served_by_others = not (settings or service)
    service = service or Service(settings or Settings.from_env())
    settings = service.settings
    app = LeanFlask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    app.extensions["service"] = service
    app.extensions["openapi"] = openapi.document(*DOCUMENTED)
    app.extensions["pictures"] = Pictures()
    app.extensions["drain"] = service.changes.close

    app.url_map.converters.update(openapi.CONVERTERS)
    for routes in (*DOCUMENTED, pages.routes):
        app.register_blueprint(routes)
    problems.answer_errors(app)
    if is_served_by_others:  # `wight api` beats from its start. Here a request shows that any fork lies behind us.
        app.before_request(cache(partial(start_beating, service, "api")))
    app.after_request(compression.compress)
    if settings.cors_origins:
        # As patterns, since flask-cors would take the brackets of an IPv6 address for one anyway.
        origins = [".*" if origin == "*" else re.escape(origin) + "$" for origin in settings.cors_origins]
        CORS(
            app,
            origins=[re.compile(origin, re.IGNORECASE) for origin in origins],
            always_send=False,
            vary_header=False,  # every answer has it already
            allow_headers=[
                "Authorization",
                "Content-Type",
                "Idempotency-Key",
                "If-None-Match",
                "Last-Event-ID",
                "X-API-Key",
                "X-Request-ID",
            ],
            expose_headers=["Content-Disposition", "ETag", "Location", "Retry-After", "X-Request-ID"],
            max_age=7200,
        )

    served: WSGIApplication = UnchangedGames(Observed(app.wsgi_app), service)
    if settings.rates_apply(is_local=False) and settings.caller_share_percent < 100:
        served = Throttled(served, service)
    served = OriginCheck(served, settings)
    if settings.trusted_proxies:
        served = ProxyFix(served, x_for=settings.trusted_proxies)
    app.wsgi_app = served  # type: ignore[method-assign]
    return app
