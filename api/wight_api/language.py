"""Which language a request is answered in, and writing JSON in it."""

from contextvars import ContextVar
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qs
from wsgiref.types import WSGIEnvironment

import orjson
from werkzeug.http import parse_accept_header

from wight.languages import ENGLISH, closest, translation

# Longer than any browser's, and short enough to remember.
LONGEST_HEADER = 200

current: ContextVar[str] = ContextVar("language", default=ENGLISH)


def language_of(environ: WSGIEnvironment) -> str:
    """`?lang=` comes before `Accept-Language`. A language that the service does not speak is passed over."""
    query, header = environ.get("QUERY_STRING", ""), environ.get("HTTP_ACCEPT_LANGUAGE")
    if "lang=" in query and (named := closest(parse_qs(query).get("lang", [""])[0])):
        return named
    if not header:
        return ENGLISH
    # Cut between two entries, since half of `nl;q=0` asks for Dutch.
    return _accepted(header if len(header) <= LONGEST_HEADER else header[:LONGEST_HEADER].rpartition(",")[0])


@lru_cache(maxsize=256)
def _accepted(header: str) -> str:
    """Not werkzeug's `best_match`, which would answer `en-US, nl;q=0.5` in Dutch."""
    for tag, quality in sorted(parse_accept_header(header), key=lambda each: -each[1]):
        if quality and (language := ENGLISH if tag == "*" else closest(tag)):
            return language
    return ENGLISH


def dumps(body: Any) -> bytes:
    """As JSON, with every `Message` in the request's language."""
    if (language := current.get()) == ENGLISH:
        return orjson.dumps(body)
    say = translation(language).say

    def plain(value: Any) -> Any:
        """orjson passes on whatever is of a subclass."""
        if isinstance(value, str):
            return str.__str__(say(value))
        return dict(value) if isinstance(value, dict) else list(value) if isinstance(value, list) else int(value)

    return orjson.dumps(body, default=plain, option=orjson.OPT_PASSTHROUGH_SUBCLASS)
