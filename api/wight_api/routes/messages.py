"""A game's chat."""

from flask import Response

from wight import types as wire
from wight_api.access import credentials, request_key
from wight_api.answers import answer
from wight_api.context import service
from wight_api.openapi import IDEMPOTENCY_KEY, KEY, TOKEN, Routes
from wight_api.waiting import waiter
from wight_engine.types import Json
from wight_schemas import envelopes
from wight_schemas import messages as schemas
from wight_schemas.common import timestamp
from wight_service.actions import chat
from wight_service.model.messages import Message

routes = Routes("messages", "A game's chat, for its seats and its host.")

MESSAGES = "/games/<id:game_id>/messages"
AT_THE_TABLE: Json = {"security": TOKEN + KEY}


@routes.operation(
    "POST",
    MESSAGES,
    body=schemas.NewMessageSchema,
    answers={201: wire.Message},
    parameters=[IDEMPOTENCY_KEY],
    **AT_THE_TABLE,
)
def post_message(game_id: str, body: Json) -> Response:
    """Write a message

    It never changes the game's `version`, and may be written after the game has ended. It may have line breaks and
    tabs, but no other control characters. Whoever holds several seats writes as the one to act, or else as the first.
    An `Idempotency-Key` is recognised among the game's latest 50 messages.
    """
    return answer(_message_body(chat.post(service(), credentials(), game_id, body["text"], request_key())), 201)


@routes.operation("GET", MESSAGES, query=schemas.MessagesQuerySchema, answers={200: envelopes.Messages}, **AT_THE_TABLE)
def read_messages(game_id: str, query: Json) -> Response:
    """Read the messages

    With `wait`, the answer comes when there is a message past `after`, or empty when the time is up. If a restore has
    lost the message that `after` names, it comes at once, with a lower `next`. Messages are archived, backed up and
    deleted with their game, and are in no export.
    """
    found = chat.read(service(), credentials(), game_id, **query, waiter=waiter())
    body = {"messages": list(map(_message_body, found.messages)), "next": found.next}
    return answer(body, headers=[("Cache-Control", "no-store")])


@routes.operation("PUT", f"{MESSAGES}/read", body=schemas.ReadMarkSchema, answers={204: None}, security=TOKEN)
def mark_messages_read(game_id: str, body: Json) -> Response:
    """Mark messages as read

    For a person, whose list of games counts the `unread` messages of each. Fetching messages does not mark them, but
    writing one does.
    """
    chat.mark_read(service(), credentials(), game_id, body["id"])
    return Response(status=204)


def _message_body(message: Message) -> wire.Message:
    return {
        "id": message.id,
        "player": message.player,
        "text": message.text,
        "version": message.version,
        "at": timestamp(message.at),
    }
