"""Nearly all writes are commands, and Flask's request and response objects would be a fifth of what one costs."""

import re
from collections.abc import Iterable
from functools import cached_property
from wsgiref.types import StartResponse, WSGIEnvironment

import orjson
from flask import Flask

from wight_api.access import credentials_in
from wight_api.answers import USUAL_WORDINGS
from wight_api.observing import RULE
from wight_api.problems import EARLY_ERROR
from wight_api.requests import load_body
from wight_api.routes.moves import submitted
from wight_schemas.moves import SubmissionSchema
from wight_service.actions.access import spend
from wight_service.service import Service
from wight_service.store.keys import ID_PATTERN

PATH = re.compile(f"/v1/games/({ID_PATTERN})/commands")
STATUS_LINES = {200: "200 OK", 201: "201 CREATED"}


class QuickCommands:
    """Takes the steps of the route `submit_command`. Flask still answers every error, and whatever is unusual."""

    def __init__(self, app: Flask, service: Service) -> None:
        self._app, self._flask, self._service = app, app.wsgi_app, service
        self._schema, self._own_hooks = SubmissionSchema(), _hooks(app)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["REQUEST_METHOD"] == "POST" and PATH.fullmatch(environ["PATH_INFO"])
        wording = USUAL_WORDINGS.get(environ.get("QUERY_STRING", ""))
        if not path or wording is None or self._needs_flask(environ):
            return self._flask(environ, start_response)
        service = self._service
        try:
            credentials = credentials_in(service, environ)
            spend(service, credentials, "commands")
            body = load_body(environ, self._schema, service.settings.max_body_bytes)
            outcome, status = submitted(service, credentials, path[1], body, wording)
            data = orjson.dumps(outcome)
        except Exception as error:
            environ[EARLY_ERROR] = error
            return self._flask(environ, start_response)
        environ[RULE] = "/v1/games/<game_id>/commands"
        start_response(STATUS_LINES[status], [("Content-Type", "application/json"), ("Content-Length", str(len(data)))])
        return [data]

    def _needs_flask(self, environ: WSGIEnvironment) -> bool:
        needs_cors = "HTTP_ORIGIN" in environ and bool(self._service.settings.cors_origins)
        return needs_cors or EARLY_ERROR in environ or self._is_extended

    @cached_property
    def _is_extended(self) -> bool:
        """Whoever embeds the application may have added hooks, such as a login, and none may be skipped."""
        return _hooks(self._app) > self._own_hooks


def _hooks(app: Flask) -> int:
    kinds = (app.before_request_funcs, app.after_request_funcs, app.teardown_request_funcs)
    return sum(len(hooks) for kind in kinds for hooks in kind.values())
