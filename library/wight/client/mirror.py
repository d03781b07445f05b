"""Rebuilds a hosted game as a local `Game`, for a bot to decide on."""

from typing import NamedTuple

from wight.client.client import Client
from wight.client.errors import ApiError
from wight.types import Command, HostedGame
from wight_engine import Game


class Entry(NamedTuple):
    stamp: str
    parent: int | None
    command: Command | None


class Mirror:
    """Follows one game's log. Each call fetches and plays only what is new, and rewinds are followed too."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._entries: list[Entry] = []
        self._known: tuple[str, Game] | None = None

    def position(self, hosted: HostedGame) -> Game:
        """The position of that version of the game, as a copy that you may play on.

        Raises `ApiError`, with `stale_version` if the server has lost that version, and `UnknownRevision`.
        """
        if not self._has(hosted):
            self._fetch(hosted["id"])
        if not self._has(hosted):
            raise ApiError("stale_version", f"Version {hosted['version']} is no longer in the game's log.")
        stamp, game = self._known or (None, None)
        commands = []
        entry = self._entries[hosted["version"]]
        while entry.stamp != stamp and entry.parent is not None:
            if entry.command:
                commands.append(entry.command)
            entry = self._entries[entry.parent]
        if game is None or entry.stamp != stamp:
            game = Game(hosted["players"], hosted["options"], hosted["revision"], hosted.get("house_rules"))
        self._known = None  # in case a command is refused halfway
        for command in reversed(commands):
            game.play(command)
        self._known = hosted["stamp"], game
        return game.copy()

    def note(self, command: Command, after: HostedGame) -> None:
        """Tells it of a command that you sent for its latest version, and of the answer. That saves a request."""
        if after["version"] == len(self._entries):
            self._entries.append(Entry(after["stamp"], after["version"] - 1, command))

    def _has(self, hosted: HostedGame) -> bool:
        return hosted["version"] < len(self._entries) and self._entries[hosted["version"]].stamp == hosted["stamp"]

    def _fetch(self, game_id: str) -> None:
        # The last known entry is fetched again: after a failover, the log may have been continued differently.
        kept = self._entries[:-1]
        fresh = self._read(game_id, len(kept) - 1 if kept else None)
        if kept and fresh[:1] != self._entries[-1:]:
            kept, fresh = [], self._read(game_id, None)
        self._entries = kept + fresh

    def _read(self, game_id: str, after: int | None) -> list[Entry]:
        return [Entry(each["stamp"], each["parent"], each["command"]) for each in self._client.log(game_id, after)]
