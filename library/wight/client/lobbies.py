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
        body |= given(control=control, rated=rated or None)
        return cast(NewLobby, self._create(at("lobbies"), idempotency_key, json=body))

    def lobby(self, lobby_id: str) -> Lobby:
        return cast(Lobby, self._json("GET", at("lobbies", lobby_id)))

    def lobbies(self) -> Iterator[Lobby]:
        """The public lobbies that are open, newest first, page after page."""
        return self._pages(at("lobbies"), {}, "lobbies", "cursor")

    def my_lobbies(self) -> Iterator[Lobby]:
        """For a person: the open lobbies that they have opened or joined."""
        return self._pages(at("me", "lobbies"), {}, "lobbies", "cursor")

    def join_lobby(self, lobby_id: str) -> Lobby:
        """For a person. If they take the last seat, the answer has the `game`."""
        return cast(Lobby, self._json("POST", at("lobbies", lobby_id, "members")))

    def leave_lobby(self, lobby_id: str) -> Lobby:
        return cast(Lobby, self._json("DELETE", at("lobbies", lobby_id, "members")))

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
