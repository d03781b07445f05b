"""The languages that the service speaks, and what its own page says in each."""

from functools import cache

import orjson
from flask import Response

from wight import languages
from wight import types as wire
from wight_api.caching import shared
from wight_api.openapi import Routes
from wight_engine.wording import say
from wight_service.errors import Refusal

routes = Routes("languages", "The languages that `Accept-Language` and `?lang=` may ask for.")


@routes.operation("GET", "/languages", answers={200: wire.Languages, 304: None}, rate=None)
def list_languages() -> Response:
    """List the languages"""
    return shared(orjson.dumps({"languages": [_named(code) for code in languages.LANGUAGES]}))


@routes.operation("GET", "/languages/<language:code>", answers={200: wire.PageMessages, 304: None}, rate=None)
def read_page_messages(code: str) -> Response:
    """Read the sentences of the service's own page in one language

    A frontend of your own needs none of them: the sentences of the game come translated in every answer.
    """
    if code not in languages.LANGUAGES:
        raise Refusal("not_found", say("There is no such language."))
    return shared(_page_messages(code))


def _named(code: str) -> wire.Language:
    return {"code": code, "name": languages.translation(code).name}


@cache
def _page_messages(code: str) -> bytes:
    return orjson.dumps({**_named(code), "messages": languages.translation(code).page_messages()})
