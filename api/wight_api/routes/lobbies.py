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
from wight_service.actions import invitations, lobbies, rematches
from wight_service.actions.access import require_still_signed_in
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
    powers in the game either way. A person who opens one has joined it. Those in `invite` are invited.
    """
    return _opened(*lobbies.open_lobby(service(), credentials(), body, request_key()))


@routes.operation(
    "POST",
    "/games/<id:game_id>/rematches",
    answers={201: {"schema": wire.NewLobby, "headers": LOCATION}},
    refusals=(409, 422),
    rate="creations",
    security=TOKEN,
)
def ask_for_rematch(game_id: str) -> Response:
    """Ask for a rematch

    For a seat. It opens an unlisted lobby with the game's name, rules, deadline and bots, and invites the people of the
    other seats. A seat that had no person is free for whoever gets the link. The players control the new game. Where
    opening a lobby needs an API key, so does this.

    A game has one such lobby at a time: whoever asks later gets the same one, and a person thereby joins it. They
    do not if another API key than the game's, or their own, has opened it and so would be its arbiter.
    """
    return _opened(*rematches.ask(service(), credentials(), game_id))


@routes.operation("GET", "/lobbies", query=PageQuerySchema, answers={200: envelopes.Lobbies})
def list_lobbies(query: Json) -> Response:
    """List the public lobbies that are open"""
    found, cursor = lobbies.public_page(service(), **query)
    return answer({"lobbies": list(map(_public_body, found)), "next": cursor})


@routes.operation("GET", "/me/lobbies", answers={200: envelopes.Lobbies}, security=TOKEN)
def list_my_lobbies() -> Response:
    """List the open lobbies that you have opened or joined"""
    found = lobbies.of_person(service(), credentials())
    return answer({"lobbies": list(map(_lobby_body, found)), "next": None}, headers=PERSONAL)


@routes.operation("GET", "/me/invitations", answers={200: envelopes.Lobbies}, security=TOKEN)
def list_my_invitations() -> Response:
    """List the open lobbies to which you are invited

    Join one to accept. They do not count among your own lobbies until then.
    """
    found = invitations.of_person(service(), credentials())
    return answer({"lobbies": list(map(_lobby_body, found)), "next": None}, headers=PERSONAL)


@routes.operation(
    "GET", LOBBY, query=schemas.LobbyQuerySchema, answers={200: wire.Lobby}, security=TOKEN + KEY + ANYONE
)
def read_lobby(lobby_id: str, query: Json) -> Response:
    """Read a lobby

    With `wait`, the answer comes when it has changed, or when the time is up. It comes at once if the game has started.
    """
    lobby = lobbies.read(service(), lobby_id, **query, waiter=waiter())
    if query["wait"]:
        require_still_signed_in(service(), credentials())
    return answer(_lobby_body(lobby), headers=PERSONAL)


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


@routes.operation("DELETE", f"{LOBBY}/members/<id:person_id>", answers={200: wire.Lobby}, refusals=(409,), **FOR_HOST)
def remove_member(lobby_id: str, person_id: str) -> Response:
    """Remove a member, or withdraw an invitation

    For the host, before the game starts. That person cannot join again unless the host invites them.
    """
    return answer(_lobby_body(lobbies.remove(service(), credentials(), lobby_id, person_id)))


@routes.operation(
    "POST",
    f"{LOBBY}/invitations",
    body=schemas.InviteSchema,
    answers={200: wire.Lobby},
    refusals=(409,),
    rate="creations",
    **FOR_HOST,
)
def invite_to_lobby(lobby_id: str, body: Json) -> Response:
    """Invite people

    For the host. All are invited, or none. Each is told once, through their feed and webhooks, and one who has declined
    is not asked again. An invitation holds no seat. A sender may have only `max_unaccepted_invitations` to one person.
    """
    return answer(_lobby_body(invitations.invite(service(), credentials(), lobby_id, body["invite"])))


@routes.operation("DELETE", f"{LOBBY}/invitations", answers={204: None}, security=TOKEN)
def decline_invitation(lobby_id: str) -> Response:
    """Decline an invitation

    For a person, who can still change their mind and join.
    """
    invitations.decline(service(), credentials(), lobby_id)
    return Response(status=204)


@routes.operation("POST", f"{LOBBY}/start", answers={200: wire.Lobby}, refusals=(409, 422), **FOR_HOST)
def start_lobby(lobby_id: str) -> Response:
    """Start with those who came

    For the host. The free seats are dropped, and the game starts if that leaves at least two.
    """
    return answer(_lobby_body(lobbies.start(service(), credentials(), lobby_id)))


@routes.operation("POST", f"{LOBBY}/bots", body=schemas.FillSchema, answers={200: wire.Lobby}, **FOR_HOST)
def fill_lobby(lobby_id: str, body: Json) -> Response:
    """Fill a lobby with bots

    For the host. The bot takes every free seat, and the game starts.
    """
    return answer(_lobby_body(lobbies.fill(service(), credentials(), lobby_id, body["bot"])))


def _opened(lobby: Lobby, token: str | None) -> Response:
    body = _lobby_body(lobby, is_host=bool(token))
    return located({**body, **({"token": token} if token else {})}, 201, "lobbies")


def _lobby_body(lobby: Lobby, is_host: bool = False) -> wire.Lobby:
    body = _public_body(lobby)
    if is_host or lobby.is_known_to(credentials()):
        if lobby.invitations:
            body["invitations"] = [{"id": it.person, "name": it.name, "status": it.status} for it in lobby.invitations]
        if lobby.rematch_of:
            body["rematch_of"] = lobby.rematch_of
    return body


def _public_body(lobby: Lobby) -> wire.Lobby:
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
