"""Finding players for a game."""

from flask import Response

from wight import types as wire
from wight_api.access import credentials, request_key
from wight_api.answers import PERSONAL, answer, located
from wight_api.context import service
from wight_api.openapi import ANYONE, IDEMPOTENCY_KEY, KEY, LOCATION, TOKEN, Routes
from wight_api.waiting import waiter
from wight_engine.types import Json
from wight_schemas import envelopes
from wight_schemas import lobbies as schemas
from wight_schemas.common import timestamp
from wight_schemas.games import PageQuerySchema
from wight_service.actions import lobbies
from wight_service.model.lobbies import Lobby

routes = Routes("lobbies", "Finding players for a game, which starts when the lobby's last seat is taken.")

LOBBY = "/lobbies/<id:lobby_id>"
FOR_PERSON: Json = {"answers": {200: wire.Lobby}, "refusals": (409,), "security": TOKEN}
FOR_HOST: Json = {"security": TOKEN + KEY}


@routes.operation(
    "POST",
    "/lobbies",
    body=schemas.NewLobbySchema,
    answers={201: {"schema": wire.NewLobby, "headers": LOCATION}},
    refusals=(404, 409),
    rate="creations",
    security=KEY + TOKEN + ANYONE,
    parameters=[IDEMPOTENCY_KEY],
)
def open_lobby(body: lobbies.NewLobby) -> Response:
    """Open a lobby

    The opener is its host, and with the `control` `host` also its game's. An API key that opens one keeps a host's
    powers in the game either way. A person who opens one has joined it.
    """
    lobby, token = lobbies.open_lobby(service(), credentials(), body, request_key())
    return located({**_lobby_body(lobby), **({"token": token} if token else {})}, 201, "lobbies")


@routes.operation("GET", "/lobbies", query=PageQuerySchema, answers={200: envelopes.Lobbies})
def list_lobbies(query: Json) -> Response:
    """List the public lobbies that are open"""
    found, cursor = lobbies.public_page(service(), **query)
    return answer({"lobbies": list(map(_lobby_body, found)), "next": cursor})


@routes.operation("GET", "/me/lobbies", answers={200: envelopes.Lobbies}, security=TOKEN)
def list_my_lobbies() -> Response:
    """List the open lobbies that you have opened or joined"""
    found = lobbies.of_person(service(), credentials())
    return answer({"lobbies": list(map(_lobby_body, found)), "next": None}, headers=PERSONAL)


@routes.operation("GET", LOBBY, query=schemas.LobbyQuerySchema, answers={200: wire.Lobby})
def read_lobby(lobby_id: str, query: Json) -> Response:
    """Read a lobby

    With `wait`, the answer comes when it has changed, or when the time is up. It comes at once if the game has started.
    """
    return answer(_lobby_body(lobbies.read(service(), lobby_id, **query, waiter=waiter())))


@routes.operation("DELETE", LOBBY, answers={204: None}, **FOR_HOST)
def close_lobby(lobby_id: str) -> Response:
    """Close a lobby

    For the host. If its game has started, that stays.
    """
    lobbies.close(service(), credentials(), lobby_id)
    return Response(status=204)


@routes.operation("POST", f"{LOBBY}/members", **FOR_PERSON)
def join_lobby(lobby_id: str) -> Response:
    """Join a lobby

    For a person. If they take the last seat, the answer has the `game`. Joining again changes nothing.

    The game has the lobby's name, metadata and rules, and the seating is random. If two names look alike, the later
    member is numbered: `Ann 2`. The seats have no tokens until their holder or a host asks for one.
    """
    return answer(_lobby_body(lobbies.join(service(), credentials(), lobby_id)))


@routes.operation("DELETE", f"{LOBBY}/members", **FOR_PERSON)
def leave_lobby(lobby_id: str) -> Response:
    """Leave a lobby

    For a person, before the game starts. An opener who leaves is still the host.
    """
    return answer(_lobby_body(lobbies.leave(service(), credentials(), lobby_id)))


@routes.operation("POST", f"{LOBBY}/bots", body=schemas.FillSchema, answers={200: wire.Lobby}, **FOR_HOST)
def fill_lobby(lobby_id: str, body: Json) -> Response:
    """Fill a lobby with bots

    For the host. The bot takes every free seat, and the game starts.
    """
    return answer(_lobby_body(lobbies.fill(service(), credentials(), lobby_id, body["bot"])))


def _lobby_body(lobby: Lobby) -> wire.Lobby:
    return {
        "id": lobby.id,
        "version": lobby.version,
        "name": lobby.name,
        "metadata": lobby.metadata,
        "size": lobby.size,
        "options": list(lobby.options),
        "house_rules": lobby.house_rules,
        "advice": lobby.advice,
        "control": lobby.control,
        "rated": lobby.rated,
        "arbiter": lobby.owner is not None,
        "deadline": lobby.deadline,
        "public": lobby.public,
        "host": lobby.host_person,
        "members": [{"id": member.person, "name": member.name} for member in lobby.members],
        "bots": list(lobby.bots),
        "game": lobby.game,
        "created_at": timestamp(lobby.created_at),
        "expires_at": timestamp(lobby.expires_at),
    }
