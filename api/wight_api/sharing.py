"""Every request takes its sender's share of the process's time, whether it reaches a route or not."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from wight_service.actions.access import authenticate
from wight_service.service import Service
from wight_service.shares import Shares

PROBES = frozenset({"/healthz", "/readyz", "/metrics"})


class SharedTime:
    def __init__(self, app: WSGIApplication, service: Service) -> None:
        self._app, self._service = app, service
        self._shares = Shares(service.settings.caller_share_percent)
        self._shares.measure()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        credentials = authenticate(self._service, None, environ.get("HTTP_X_API_KEY"), environ.get("REMOTE_ADDR"))
        self._shares.enter(credentials.sender, is_probe=environ["PATH_INFO"] in PROBES)
        return self._app(environ, start_response)
