"""Which invitations a connected bot accepts, and how it keeps room for more."""

import logging
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from wight.client import ApiError, Client
from wight.connected.agenda import PATIENCE
from wight.types import Lobby

# A stranger could otherwise take its rating with a deadline that no program can meet.
SHORTEST_RATED_SECONDS = 10
OLD_GAMES_TRIED = 20
# People walk away from games and lobbies, which would otherwise count against the bot for ever.
IDLE_AFTER = timedelta(hours=1)

log = logging.getLogger(__name__)


class Terms(NamedTuple):
    """`most_games` counts the active games and open lobbies that are not idle. With any `hosts`, only those people's
    lobbies are joined. A move may take `move_seconds`, and a game keeps the others waiting for `turn_seconds`.
    """

    most_games: int | None = None
    hosts: Collection[str] = ()
    move_seconds: float = 0
    turn_seconds: float = 0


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
    if seconds := _rated_seconds(lobby):
        if seconds < max(SHORTEST_RATED_SECONDS, 2 * terms.move_seconds):
            return "Its deadline is too short for a rated game."
        # Or a stranger could move in many games at once, and win them on time.
        if terms.turn_seconds * _games_as_urgent(client, seconds) > PATIENCE * seconds:
            return "The bot has too many rated games to be sure of meeting its deadline."
    if terms.most_games and _games_under_way(client) >= terms.most_games:
        return "The bot has its most games."
    return None


def _rated_seconds(lobby: Lobby) -> int | None:
    return lobby["deadline"]["seconds"] if lobby["rated"] and lobby["deadline"] else None


def _games_as_urgent(client: Client, seconds: int) -> int:
    """The rated games and lobbies whose deadline may be as short. A game that has been idle for longer has not."""
    ages = [_age(game["updated_at"]).total_seconds() for game in client.my_games("active") if game["rated"]]
    return sum(each <= seconds for each in [*ages, *filter(None, map(_rated_seconds, client.my_lobbies()))])


def _age(time: str) -> timedelta:
    return datetime.now(UTC) - datetime.fromisoformat(time)


def _games_under_way(client: Client) -> int:
    games = [game["updated_at"] for game in client.my_games("active")]
    lobbies = [lobby["created_at"] for lobby in client.my_lobbies()]
    return sum(_age(time) < IDLE_AFTER for time in [*games, *lobbies])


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
    """A person's list of games is limited, finished ones too. A seat whose token is replaced leaves it.

    With no game over, the unrated one that has been idle the longest goes to `greedy`, so its people can play on.
    """
    games = list(client.my_games())
    if len(games) < client.limits()["max_person_games"]:  # it is the host who has too many
        return
    spare = [game for game in games if game["seats"] and not (game["status"] == "active" and game["rated"])]
    for game in sorted(spare, key=lambda game: (game["status"] == "active", game["updated_at"]))[:OLD_GAMES_TRIED]:
        with suppress(ApiError):
            if game["status"] == "active":
                client.set_bot(game["id"], game["seats"][0], "greedy")
            client.replace_token(game["id"], game["seats"][0])
            return
