"""Reads a file of any format, and writes the one that is asked for."""

from os import PathLike
from pathlib import Path
from typing import Any, assert_never, get_args

from wight.files.errors import GameFileError, quoted
from wight.files.game_file import GameFile, OnCommand
from wight.files.limits import MAX_ACTIONS, MAX_FILE_BYTES
from wight.files.native import FORMAT, read_recording, read_wight, write_wight
from wight.files.parsing import json_values
from wight.files.site import read_export, write_export
from wight.files.unpacking import unpack
from wight.types import FileFormat
from wight_engine.wording import all_of, say

FORMATS: tuple[FileFormat, ...] = get_args(FileFormat)


def read_game(data: bytes, on_command: OnCommand | None = None, max_commands: int = MAX_ACTIONS) -> GameFile:
    """Read a wight file, a recording or an export of 18xx.games, plain or packed with gzip or xz.

    Every command is checked by playing it, and then passed to `on_command`. Raises `GameFileError`.
    """
    values = json_values(unpack(data))
    if len(values) == 1 and isinstance(values[0], list) and values[0]:
        values = values[0]  # a recording's lines, gathered into one list
    first = values[0]
    if not isinstance(first, dict) or not first.keys() & {"format", "actions", "players"}:
        message = say("The file is not a wight file, a recording or an export of 18xx.games.")
        raise GameFileError("unsupported_format", message)
    if not first.keys() & {"actions", "commands"} and (len(values) > 1 or not first.keys() & {"format", "title"}):
        _check_is_recording(values)
        return read_recording(values, on_command, max_commands)
    if len(values) > 1:
        raise GameFileError("invalid_file", say("More follows the game in this file. A file holds one game."))
    if first.get("format") == FORMAT:
        return read_wight(first, on_command, max_commands)
    if "actions" in first or "format" not in first:
        return read_export(first, on_command, max_commands)
    raise GameFileError(
        "unsupported_format",
        say("The file's format is {format}, not '{ours}'.", format=quoted(first["format"]), ours=FORMAT),
    )


def _check_is_recording(lines: list[Any]) -> None:
    """Much JSON has `players`. Only the lines that follow make it a recording."""
    if lines[0].keys() >= {"id", "version", "state"}:
        message = say(
            "The file is the API's answer about a game, which has its position but not its moves. GET "
            "/v1/games/{{id}}/export gives the game's file."
        )
        raise GameFileError("unsupported_format", message)
    if len(lines) == 1:
        message = say(
            "The file has `players` but no moves: it is not a wight file, a recording or an export of 18xx.games."
        )
        raise GameFileError("unsupported_format", message)


def load_game(path: str | PathLike[str], on_command: OnCommand | None = None) -> GameFile:
    """`read_game` for a file on disk. Raises `OSError` too."""
    with Path(path).open("rb") as file:
        return read_game(file.read(MAX_FILE_BYTES + 1), on_command)


def write_game(file: GameFile, format: FileFormat = "wight", on_command: OnCommand | None = None) -> bytes:
    """The game as UTF-8 JSON in one of `FORMATS`. Raises `GameFileError`.

    `18xx` needs the option `site_rules`. It plays the game, and passes each command to `on_command`.
    """
    if format not in FORMATS:
        raise GameFileError(
            "unsupported_format",
            say("The formats are {formats}, not {format}.", formats=all_of(FORMATS), format=quoted(format)),
        )
    match format:
        case "wight":
            return write_wight(file)
        case "18xx":
            return write_export(file, on_command)
    assert_never(format)
