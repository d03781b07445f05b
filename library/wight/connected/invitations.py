"""Which invitations a connected bot accepts, and how it keeps room for more."""

import logging
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from wight.client import ApiError, Client
from wight.types import Lobby

# A stranger could otherwise take its rating with a deadline that no program can meet.
SHORTEST_RATED_SECONDS = 10
OLD_GAMES_TRIED = 20

log = logging.getLogger(__name__)


class Terms(NamedTuple):
    """`most_games` counts active games and open lobbies. With any `hosts`, only those people's lobbies are joined."""

    most_games: int | None = None
    hosts: Collection[str] = ()


def answer_all(client: Client, terms: Terms) -> bool:
    """The oldest first. Says whether each has its answer. Raises `ApiError`."""
    is_done = True
    for lobby in reversed(list(client.my_invitations())):
        try:
            if why_not := _objection(client, terms, lobby) or _join(client, lobby):
                client.decline_invitation(lobby["id"])
                log.info("Lobby %s: declined. %s", lobby["id"][:8], why_not)
            else:
                log.info("Lobby %s: joined.", lobby["id"][:8])
        except ApiError as error:
            is_done &= error.code == "not_found"
    return is_done


def _objection(client: Client, terms: Terms, lobby: Lobby) -> str | None:
    if terms.hosts and lobby["host"] not in terms.hosts:
        return "Its host may not invite this bot."
    if lobby["rated"] and lobby["deadline"] and lobby["deadline"]["seconds"] < SHORTEST_RATED_SECONDS:
        return "Its deadline is too short for a rated game."
    if terms.most_games and len([*client.my_games("active"), *client.my_lobbies()]) >= terms.most_games:
        return "The bot has its most games."
    return None


def _join(client: Client, lobby: Lobby, may_make_room: bool = True) -> str | None:
    """Gives the server's reason, if it refuses."""
    try:
        client.join_lobby(lobby["id"])
    except ApiError as error:
        if error.status not in (403, 409, 422):
            raise
        make_room = {"too_many_lobbies": _leave_a_lobby, "too_many_games": _give_up_an_old_seat}.get(error.code)
        if not (may_make_room and make_room):
            return str(error)
        make_room(client)
        return _join(client, lobby, may_make_room=False)
    return None


def _leave_a_lobby(client: Client) -> None:
    """The oldest of the host who keeps it waiting in the most, so that lobbies which never fill lock nobody out."""
    waiting = list(client.my_lobbies())
    counts = Counter(lobby["host"] for lobby in waiting)
    if waiting:
        client.leave_lobby(max(reversed(waiting), key=lambda lobby: counts[lobby["host"]])["id"])


def _give_up_an_old_seat(client: Client) -> None:
    """A person's list of games is limited, finished ones too. A seat whose token is replaced leaves it."""
    games = list(client.my_games())
    if len(games) < client.limits()["max_person_games"]:  # it is the host who has too many
        return
    over = [game for game in reversed(games) if game["status"] != "active" and game["seats"]]
    for game in over[:OLD_GAMES_TRIED]:
        with suppress(ApiError):
            client.replace_token(game["id"], game["seats"][0])
            return
