"""Whole logs: that of a new game, that of a file, and the file of a log."""

from collections.abc import Sequence
from dataclasses import dataclass

from wight.files import GameFile, read_game
from wight_engine import Game
from wight_engine.types import Json
from wight_service.model.entries import Entry, command_body
from wight_service.model.positions import HostedGame, Position
from wight_service.pacing import Pacer
from wight_service.store.log import Log


@dataclass(frozen=True)
class History:
    """A whole log, and the position at its last entry."""

    entries: Sequence[Entry]
    position: Position


def of_new_game(game: Game) -> History:
    entry = Entry.created(game)
    return History([entry], Position.opening(entry))


def of_file(data: bytes, max_entries: int) -> History:
    """Plays a game file once, as if the host had made each move. Raises GameFileError."""
    entries: list[Entry] = []
    played: Game | None = None
    to_act: str | None = None
    pace = Pacer()

    def add(command: Json, events: list[Json], game: Game) -> None:
        nonlocal played, to_act
        if not entries:
            start = Game(game.players, game.options, revision=game.revision)
            entries.append(Entry.created(start))
            to_act = start.player
        entries.append(Entry.of(len(entries), len(entries) - 1, command_body("host", to_act, command, events)))
        played, to_act = game, game.player
        pace()

    file = read_game(data, on_command=add, max_commands=max_entries - 1)
    if played is None:
        return of_new_game(file.start())
    # Every entry is a person's decision, so the last one says all that a position knows of its past.
    return History(entries, Position.opening(entries[0]).followed_by(entries[-1], entries[-1].body(), played))


def as_file(log: Log, hosted: HostedGame) -> GameFile:
    """The commands that lead to the table's position, without any that were undone."""
    commands, pace, game = [], Pacer(), hosted.position.game
    for entry in log.ancestry(hosted.id, log.entry(hosted.id, hosted.position.version)):
        if (body := entry.body())["kind"] == "command":
            commands.append(body["command"])
        pace()
    return GameFile(game.players, game.options, game.revision, commands[::-1])
