"""Lobbies, in which people gather for a game."""

from collections.abc import Iterator, Sequence
from typing import cast

from wight.client.transport import Transport, at, given, polls
from wight.types import Control, Deadline, HouseRulesLike, Json, Lobby, NewLobby


class Lobbies(Transport):
    def open_lobby(
        self,
        size: int,
        options: Sequence[str] = (),
        bots: Sequence[str] = (),
        *,
        invite: Sequence[str] = (),
        public: bool = False,
        house_rules: HouseRulesLike | None = None,
        name: str | None = None,
        metadata: Json | None = None,
        deadline: Deadline | None = None,
        advice: bool | None = None,
        control: Control | None = None,
        rated: bool = False,
        idempotency_key: str | None = None,
    ) -> NewLobby:
        """`size` counts the `bots` too. A person has joined their lobby, and anyone else gets the host's `token`.

        The players have `control` of its game, unless that is `host` or an API key opens it with no person. A `rated`
        game has no advice or house rules, and a `deadline` that resigns: three days unless it is set.
        """
        about = given(house_rules=house_rules or None, name=name, metadata=metadata, deadline=deadline, advice=advice)
        body = {"size": size, "options": options, "bots": bots, "public": public} | about
        body |= given(control=control, rated=rated or None, invite=list(invite) or None)
        return cast(NewLobby, self._create(at("lobbies"), idempotency_key, json=body))

    def rematch(self, game_id: str) -> NewLobby:
        """For a seat: a lobby with the same rules, to which the others are invited. A person joins it."""
        return cast(NewLobby, self._json("POST", at("games", game_id, "rematches")))

    def lobby(self, lobby_id: str) -> Lobby:
        return cast(Lobby, self._json("GET", at("lobbies", lobby_id)))

    def lobbies(self) -> Iterator[Lobby]:
        """The public lobbies that are open, newest first, page after page."""
        return self._pages(at("lobbies"), {}, "lobbies", "cursor")

    def my_lobbies(self) -> Iterator[Lobby]:
        """For a person: the open lobbies that they have opened or joined."""
        return self._pages(at("me", "lobbies"), {}, "lobbies", "cursor")

    def invite(self, lobby_id: str, *person_ids: str) -> Lobby:
        """For the host. All are invited, or none."""
        return cast(Lobby, self._json("POST", at("lobbies", lobby_id, "invitations"), json={"invite": person_ids}))

    def my_invitations(self) -> Iterator[Lobby]:
        """For a person: the open lobbies to which they are invited, newest first. Joining one accepts."""
        return self._pages(at("me", "invitations"), {}, "lobbies", "cursor")

    def decline_invitation(self, lobby_id: str) -> None:
        self._request("DELETE", at("lobbies", lobby_id, "invitations"))

    def join_lobby(self, lobby_id: str) -> Lobby:
        """For a person. If they take the last seat, the answer has the `game`."""
        return cast(Lobby, self._json("POST", at("lobbies", lobby_id, "members")))

    def leave_lobby(self, lobby_id: str) -> Lobby:
        return cast(Lobby, self._json("DELETE", at("lobbies", lobby_id, "members")))

    def remove_member(self, lobby_id: str, person_id: str) -> Lobby:
        """For the host: take a member out, or withdraw an invitation. They cannot join again unless invited."""
        return cast(Lobby, self._json("DELETE", at("lobbies", lobby_id, "members", person_id)))

    def start_lobby(self, lobby_id: str) -> Lobby:
        """For the host: start the game with those who came."""
        return cast(Lobby, self._json("POST", at("lobbies", lobby_id, "start")))

    def fill_lobby(self, lobby_id: str, bot: str) -> Lobby:
        """For the host: give every free seat to one of the server's bots, which starts the game."""
        return cast(Lobby, self._json("POST", at("lobbies", lobby_id, "bots"), json={"bot": bot}))

    def close_lobby(self, lobby_id: str) -> None:
        """For the host. A game that has started stays."""
        self._request("DELETE", at("lobbies", lobby_id))

    def wait_for_start(self, lobby_id: str, timeout: float | None = None) -> str:
        """The id of the lobby's game, once it has one. Raises `TimeoutError`."""
        waits = polls(timeout, "the lobby to fill")
        while not (game_id := self._json("GET", at("lobbies", lobby_id), query={"wait": next(waits)})["game"]):
            pass
        return cast(str, game_id)
