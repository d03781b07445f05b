"""One feed for all the games of an API key or a person, by long poll or as server-sent events."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from flask import Response, request
from marshmallow import ValidationError

from wight import types as wire
from wight_api import language
from wight_api.access import credentials
from wight_api.answers import answer
from wight_api.context import service
from wight_api.openapi import KEY, TOKEN, Routes
from wight_api.requests import invalid
from wight_api.waiting import waiter
from wight_engine.types import Json
from wight_schemas import following as schemas
from wight_service.actions import feed
from wight_service.errors import Problem
from wight_service.pauses import paced
from wight_service.store.followers.feeds import Page
from wight_service.store.server.outages import REDIS_ERRORS

routes = Routes("feed", "The changes to all the games of an API key or a person.")

EVENTS = "text/event-stream"
LAST_EVENT_ID: Json = {
    "name": "Last-Event-ID",
    "in": "header",
    "description": "A cursor, which counts instead of `after`. A client of server-sent events sends it by itself.",
    "schema": {"type": "string", "pattern": schemas.CURSOR_PATTERN},
}


@routes.operation(
    "GET",
    "/changes",
    query=schemas.ChangesQuerySchema,
    answers={200: {"schema": wire.Changes, "or_text": EVENTS}},
    refusals=(410,),
    security=KEY + TOKEN,
    parameters=[LAST_EVENT_ID],
)
def read_changes(query: Json) -> Response:
    """Follow your games

    Without `after`, the answer has no changes and the cursor of now. With `wait`, it comes when there is a change. With
    `Accept: text/event-stream`, each change is an event whose id is its cursor, for `wait` seconds or else five
    minutes. After `cursor_expired`, take the cursor of now and then list your games.

    There is a change for each new game, command and rewind, and for each change of a game's status, name, metadata,
    deadline, seats, proposal or chat, but none for standing orders or tokens. One game's changes come in order, up to
    500 in an answer. A deleted game's last change has the status `deleted`. A person's last change of a game is the one
    in which they lose their seat. A cursor works on every replica, and may be used again. An invitation also ends the
    wait, so an answer may have `invitations` and no `changes`.

    In a stream, an id without data comes first if there is no change yet, and at least every 15 seconds.
    `Last-Event-ID` takes precedence over `after`. The stream ends at any error, and the next request is answered with
    its status.
    """
    after = _last_event_id() or query.get("after")
    if request.accept_mimetypes.best_match(("application/json", EVENTS)) == EVENTS:
        pages = feed.stream(service(), credentials(), after, query["wait"], waiter())
        first = next(pages)  # so that a refusal still has its status
        response = Response(
            _events(first, pages, query["invitations"]), headers={"X-Accel-Buffering": "no"}, mimetype=EVENTS
        )
        response.call_on_close(pages.close)
        return response
    page = feed.read(service(), credentials(), after, query["wait"], waiter())
    body: Json = {"changes": [each for each, _ in page.changes if "game" in each], "next": page.next}
    if invitations := [each for each, _ in page.changes if "lobby" in each]:
        body["invitations"] = invitations
    return answer(body)


def _last_event_id() -> str | None:
    try:
        given = request.headers.get("Last-Event-ID")
        return schemas.ChangesQuerySchema().load({"after": given})["after"] if given else None
    except ValidationError as error:
        raise invalid({"Last-Event-ID": error.messages_dict["after"]}) from None


def _events(first: Page, rest: Iterator[Page], with_invitations: bool) -> Iterator[bytes]:
    """After an error the stream just ends. The client connects again, and is then told of it."""
    with suppress(Problem, *REDIS_ERRORS):
        for page in paced(chain([first], rest)):
            events = [_event(each, at) for each, at in page.changes if with_invitations or "game" in each]
            # An id with no data is no event, but the client resumes from it.
            yield b"".join(events) or b"id: %s\n\n" % page.next.encode()


def _event(item: wire.Change | wire.Invited, cursor: str) -> bytes:
    kind = b"event: invitation\n" if "lobby" in item else b""
    return b"%sid: %s\ndata: %s\n\n" % (kind, cursor.encode(), language.dumps(item))
