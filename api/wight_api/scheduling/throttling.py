"""Every request is charged to its sender's quota, whether it reaches a route or not."""

import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from wight_api.origins import IS_LOCAL
from wight_api.problems import EARLY_ERROR
from wight_api.scheduling.admission import Admissions, step_aside
from wight_api.scheduling.cpu_quotas import CpuQuotas
from wight_engine.wording import say
from wight_service.actions.access import authenticate
from wight_service.errors import Refusal
from wight_service.service import Service

PROBES = frozenset({"/healthz", "/readyz", "/metrics"})
# A request that is turned away is charged to no one, so it must not be possible to repeat it at full speed.
TURN_AWAY_SECONDS = 0.25


class Throttled:
    def __init__(self, app: WSGIApplication, service: Service) -> None:
        self._app, self._service = app, service
        self._quotas = CpuQuotas(service.settings.caller_share_percent)
        self._admissions = Admissions()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_probe = environ["PATH_INFO"] in PROBES
        if not self._service.settings.rates_apply(environ[IS_LOCAL]):
            self._quotas.note("a local caller", is_probe)
            return self._app(environ, start_response)
        self._quotas.measure()
        sender = authenticate(self._service, None, environ.get("HTTP_X_API_KEY"), environ.get("REMOTE_ADDR")).sender
        if not self._admissions.has_room(sender):
            time.sleep(TURN_AWAY_SECONDS)
            why = say("You already have {most} requests queued on this server.", most=Admissions.MOST_QUEUED)
            return self._app(environ | {EARLY_ERROR: Refusal("rate_limited", why)}, start_response)
        self._admissions.admit(sender)
        try:
            self._quotas.enter(sender, is_probe)
            return self._app(environ, start_response)
        finally:
            step_aside()
