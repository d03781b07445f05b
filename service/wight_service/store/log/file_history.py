"""A game file as the entries of a log."""

from collections.abc import Sequence
from dataclasses import replace

from wight.files import read_game
from wight_engine import Game
from wight_engine.types import Command, Event
from wight_service.model.entries import Entry
from wight_service.model.positions import Position
from wight_service.store.log.entries import History, StoredEntry


def opening_history(game: Game) -> History:
    entry = Entry.created(game)
    return History([StoredEntry.of(entry)], Position.opening(entry))


def file_history(data: bytes, max_entries: int) -> tuple[History, Sequence[str]]:
    """Plays a file once, as if the host had made each move, and gives its notes too. Raises GameFileError."""
    entries: list[StoredEntry] = []
    position: Position | None = None
    to_act: str | None = None

    def add(command: Command, events: list[Event], game: Game) -> None:
        nonlocal position, to_act
        if position is None:
            opening = opening_history(Game(game.players, game.options, game.revision, game.house_rules))
            entries.extend(opening.entries)
            position, to_act = opening.position, opening.position.game.player
        entry = Entry.command(len(entries), "host", to_act, command, events)
        entries.append(StoredEntry.of(entry))
        position, to_act = position.followed_by(entry, game), game.player

    file = read_game(data, on_command=add, max_commands=max_entries - 1)
    history = History(entries, position) if position else opening_history(file.start())
    return replace(history, ended_early=file.ended_early, resigned=file.resigned), file.notes
