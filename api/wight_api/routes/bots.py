"""The bots that people have connected."""

from flask import Response

from wight import types as wire
from wight_api.access import credentials
from wight_api.answers import answer
from wight_api.context import service
from wight_api.openapi import TOKEN, Routes
from wight_engine.types import Json
from wight_schemas import envelopes
from wight_schemas.common import timestamp
from wight_schemas.people import PresenceSchema
from wight_service.actions import presence
from wight_service.store.people.listed_bots import ListedBot

routes = Routes("bots", "The bots that people have connected. The installed ones are in the components.")


@routes.operation("GET", "/bots", answers={200: envelopes.ConnectedBots})
def list_connected_bots() -> Response:
    """List the connected bots

    Each runs on its owner's machine. To play one, open a lobby with its `id` in `invite`. One that has been offline for
    a week is left out.
    """
    return answer({"bots": list(map(_body, service().listed_bots.all()))})


@routes.operation("PUT", "/me/presence", body=PresenceSchema, answers={204: None}, refusals=(409,), security=TOKEN)
def announce_presence(body: Json) -> Response:
    """List yourself as a connected bot

    For a person who is a bot. It counts as online for a minute, so send this again every 20 seconds or so.
    """
    presence.announce(service(), credentials(), **body)
    return Response(status=204)


@routes.operation("DELETE", "/me/presence", answers={204: None}, security=TOKEN)
def withdraw_presence() -> Response:
    """Take yourself off the list of connected bots

    Whoever knows your id can still invite you.
    """
    presence.withdraw(service(), credentials())
    return Response(status=204)


def _body(bot: ListedBot) -> wire.ConnectedBot:
    return {
        "id": bot.id,
        "name": bot.name,
        "description": bot.description,
        "online": bot.is_online,
        "seen_at": timestamp(bot.seen_at),
    }
