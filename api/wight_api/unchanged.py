"""A poll of a game that has not changed is answered here, before Flask sees it.

In its route, the same answer takes half as much time again, which is more than a bare Flask route's write.
"""

import re
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from wight_api import language
from wight_api.access import credentials_in
from wight_api.answers import REVALIDATE, Wording, etag, is_held
from wight_api.observing import VARY
from wight_api.problems import EARLY_ERROR
from wight_service import metrics
from wight_service.errors import Unavailable
from wight_service.service import Service
from wight_service.store.keys import ID_PATTERN
from wight_service.store.server.outages import REDIS_ERRORS

GAME_PATH = re.compile(f"/v1/games/({ID_PATTERN})")
# By query string.
USUAL_WORDINGS = {
    "": Wording(),
    "hints=false": Wording(),
    "hints=true": Wording(hints=True),
    "names=display": Wording(display_names=True),
    "hints=true&names=display": Wording(hints=True, display_names=True),
}


class UnchangedGames:
    """Answers 304 where the route would. Whatever is in doubt, CORS and errors too, is left to the route."""

    def __init__(self, app: WSGIApplication, service: Service) -> None:
        self._app, self._service = app, service
        self._seconds = metrics.REQUEST_SECONDS.labels("GET", "/v1/games/{game_id}", "304")

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "HTTP_IF_NONE_MATCH" in environ and environ["REQUEST_METHOD"] == "GET" and "HTTP_ORIGIN" not in environ:
            started = time.perf_counter()
            if tag := self._held_tag(environ):
                start_response(
                    "304 Not Modified", [("ETag", tag), ("Content-Language", language.current.get()), VARY, *REVALIDATE]
                )
                self._seconds.observe(time.perf_counter() - started)
                return []
        return self._app(environ, start_response)

    def _held_tag(self, environ: WSGIEnvironment) -> str | None:
        path, wording = GAME_PATH.fullmatch(environ["PATH_INFO"]), USUAL_WORDINGS.get(environ.get("QUERY_STRING", ""))
        held = environ["HTTP_IF_NONE_MATCH"]
        if not path or wording is None or held == "*" or EARLY_ERROR in environ:
            return None
        try:
            credentials = credentials_in(self._service, environ)
            head = self._service.hosted_games.head(path[1])
        except (*REDIS_ERRORS, Unavailable):
            return None
        language.current.set(language.language_of(environ))
        # The token needs no more checks: replacing it, or signing it out, changes the tag.
        tag = head and etag(*head, credentials, wording)
        return tag if tag and is_held(tag, held) else None
