"""Starting, reading and playing games."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import cast
from urllib.parse import urlencode

from wight.client.transport import Transport, at, given, polls
from wight.commands import without_extra_keys
from wight.types import (
    CommandLike,
    Deadline,
    FileFormat,
    GameStatus,
    HostedGame,
    HouseRulesLike,
    Json,
    ListedGame,
    LogEntry,
    NewGame,
    Outcome,
    PricedRoute,
    Quote,
    Route,
    Statistics,
)


class Games(Transport):
    def create_game(
        self,
        players: Sequence[str],
        options: Sequence[str] = (),
        bots: Mapping[str, str] | None = None,
        *,
        people: Mapping[str, str] | None = None,
        house_rules: HouseRulesLike | None = None,
        name: str | None = None,
        metadata: Json | None = None,
        deadline: Deadline | None = None,
        advice: bool | None = None,
        idempotency_key: str | None = None,
    ) -> NewGame:
        """Start a game. `bots` gives players' seats to the server's bots. The `tokens` are shown this once.

        With an API key, `people` gives players' seats to people whom it made, by their ids.
        """
        body = {"players": players, "options": options, "bots": dict(bots or {})} | given(
            house_rules=house_rules or None, name=name, metadata=metadata, deadline=deadline, advice=advice
        )
        body |= given(people=people and dict(people))
        return cast(NewGame, self._create(at("games"), idempotency_key, json=body))

    def import_game(self, file: bytes, *, idempotency_key: str | None = None) -> NewGame:
        """Start a game from the content of a game file."""
        headers = {"Content-Type": "application/octet-stream"}
        return cast(NewGame, self._create(at("imports"), idempotency_key, headers, content=file))

    def fork(
        self,
        game_id: str,
        version: int | None = None,
        bots: Mapping[str, str] | None = None,
        *,
        people: Mapping[str, str] | None = None,
        name: str | None = None,
        metadata: Json | None = None,
        deadline: Deadline | None = None,
        advice: bool | None = None,
        idempotency_key: str | None = None,
    ) -> NewGame:
        """Start a game, with tokens of its own, from a version of another: by default its latest."""
        body = given(at=version, bots=dict(bots or {}), name=name, metadata=metadata, deadline=deadline, advice=advice)
        body |= given(people=people and dict(people))
        return cast(NewGame, self._create(at("games", game_id, "forks"), idempotency_key, json=body))

    def game_url(self, game_id: str) -> str:
        """Where the API has a game."""
        return self._address + at("games", game_id)

    def page_url(self, game_id: str, token: str | None = None) -> str:
        """Where a person watches a game in a browser or, with a token, plays it."""
        return f"{self._address}/#{urlencode(given(game=game_id, token=token))}"

    def game(self, game_id: str, version: int | None = None, *, hints: bool = False) -> HostedGame:
        """The game now, or at an earlier version."""
        query = {"version": version, "hints": hints or None}
        return cast(HostedGame, self._json("GET", at("games", game_id), query=query))

    def games(
        self,
        status: GameStatus | None = None,
        to_act: str | None = None,
        *,
        player: str | None = None,
        updated_since: datetime | str | None = None,
    ) -> Iterator[ListedGame]:
        """A line for each game of this API key, page after page. The listing may lag behind the games."""
        since = updated_since.astimezone().isoformat() if isinstance(updated_since, datetime) else updated_since
        query = {"status": status, "to_act": to_act, "player": player, "updated_since": since}
        return self._pages(at("games"), query, "games", "cursor")

    def log(self, game_id: str, after: int | None = None, *, newest_first: bool = False) -> Iterator[LogEntry]:
        """The entries of the log, or those after a version, page after page."""
        query = {"after": after, "order": "newest" if newest_first else None}
        return self._pages(at("games", game_id, "log"), query, "entries", "before" if newest_first else "after")

    def send(
        self, game_id: str, version: int, command: CommandLike, stamp: str | None = None, *, as_host: bool = False
    ) -> Outcome:
        """Play a command that was decided on at `version`. However often it has to be sent, it is played once.

        A person who is host and holds a seat moves for another seat only `as_host`.
        """
        body = given(version=version, command=without_extra_keys(command), stamp=stamp, as_host=as_host or None)
        return cast(Outcome, self._json("POST", at("games", game_id, "commands"), json=body))

    def rewind(self, game_id: str, version: int, to: int) -> Outcome:
        """From the latest `version`, go to the position of another. `you` has the `undo_to` and the `redo_to`."""
        body = {"version": version, "to": to}
        return cast(Outcome, self._json("POST", at("games", game_id, "rewinds"), json=body))

    def preview(self, game_id: str, version: int, commands: Sequence[CommandLike]) -> Outcome:
        """The game as it would be after these commands. Nothing is stored."""
        body = {"version": version, "commands": [without_extra_keys(command) for command in commands]}
        return cast(Outcome, self._json("POST", at("games", game_id, "previews"), json=body))

    def quote(self, game_id: str, version: int, routes: Sequence[Route | PricedRoute]) -> Quote:
        """What routes earn so far, and their `problems`."""
        body = {"version": version, "routes": routes}
        return cast(Quote, self._json("POST", at("games", game_id, "quotes"), json=body))

    def watch(self, game_id: str, timeout: float | None = None) -> Iterator[HostedGame]:
        """The game now, and again whenever it has changed, until it is no longer active.

        Changes that come fast may be seen as one. Raises `TimeoutError` once `timeout` seconds have passed in all.
        """
        waits = polls(timeout, "the game")
        yield (game := self.game(game_id))
        while game["status"] == "active":
            latest = self._json("GET", at("games", game_id), query={"after": game["version"], "wait": next(waits)})
            if latest != game:
                yield (game := latest)

    def wait_for_turn(self, game_id: str, player: str | None = None, timeout: float | None = None) -> HostedGame:
        """The game once a player is to act, or once it is no longer active. Raises `TimeoutError`.

        The player is by default any whose seat this token holds. Raises `ValueError` if there is no such player.
        """
        for game in self.watch(game_id, timeout):
            awaited = player or (game["you"]["player"] if "you" in game else None)
            if awaited not in game["players"]:
                raise ValueError(f"Use a seat's token, or name one of the players {game['players']}.")
            to_act = game["state"]["to_act"]
            if game["status"] == "active" and to_act and to_act["player"] == awaited:
                break
        return game

    def export(self, game_id: str, format: FileFormat = "wight", version: int | None = None) -> bytes:
        """The game as a file: `wight` or, for a game with `site_rules`, `18xx`."""
        query = {"format": format, "version": version}
        return self._request("GET", at("games", game_id, "export"), query=query).content

    def board_svg(self, game_id: str, version: int | None = None) -> str:
        return self._request("GET", at("games", game_id, "board.svg"), query={"version": version}).text

    def board_png(self, game_id: str, version: int | None = None) -> bytes:
        return self._request("GET", at("games", game_id, "board.png"), query={"version": version}).content

    def preview_png(self, game_id: str, version: int, commands: Sequence[CommandLike]) -> bytes:
        """The map as it would be after these commands."""
        body = {"version": version, "commands": [without_extra_keys(command) for command in commands]}
        return self._request("POST", at("games", game_id, "previews", "board.png"), json=body).content

    def statistics(self, game_id: str, version: int | None = None) -> Statistics:
        """Values, prices and revenues by round, as `wight.statistics` gives them."""
        return cast(Statistics, self._json("GET", at("games", game_id, "stats"), query={"version": version}))

    def rename_game(self, game_id: str, name: str | None) -> HostedGame:
        """For the host."""
        return cast(HostedGame, self._json("PATCH", at("games", game_id), json={"name": name}))

    def set_metadata(self, game_id: str, metadata: Json) -> HostedGame:
        """For the host: replace the game's metadata, which every reader sees."""
        return cast(HostedGame, self._json("PATCH", at("games", game_id), json={"metadata": metadata}))

    def set_deadline(self, game_id: str, deadline: Deadline | None) -> HostedGame:
        """For the host: replace the game's deadline, or with None remove it."""
        return cast(HostedGame, self._json("PATCH", at("games", game_id), json={"deadline": deadline}))

    def end_game(self, game_id: str) -> HostedGame:
        """For the host: finish the game with the scores as they stand."""
        return cast(HostedGame, self._json("PATCH", at("games", game_id), json={"status": "finished"}))

    def abandon_game(self, game_id: str) -> HostedGame:
        """For the host. The game can still be read."""
        return cast(HostedGame, self._json("PATCH", at("games", game_id), json={"status": "abandoned"}))

    def delete_game(self, game_id: str) -> None:
        """For the host. Its forks live on."""
        self._request("DELETE", at("games", game_id))
