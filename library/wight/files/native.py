"""The two formats that hold our own commands: wight files and recordings."""

import json
from typing import Any

from wight.files.errors import GameFileError, quoted
from wight.files.game_file import GameFile, OnCommand
from wight.files.limits import check_actions
from wight.files.playback import TITLE, Playback, check_title, coerce_integer, illegal
from wight_engine import IllegalCommand
from wight_engine.types import Json

FORMAT, VERSION = "wight", 1

# The engine ignores other keys. They are dropped here, so that a file cannot put them into a game's log.
COMMAND_KEYS = {
    "bid": ("amount",),
    "buy_private": ("private",),
    "sell_private": ("private",),
    "exchange_private": ("private",),
    "par": ("corporation", "price"),
    "buy_share": ("corporation", "source"),
    "sell_shares": ("corporation", "count"),
    "lay_tile": ("hex", "tile", "rotation"),
    "place_token": ("stop",),
    "run_routes": ("routes",),
    "dividend": ("kind",),
    "buy_train": ("train", "seller", "price"),
    "discard_train": ("train",),
}
ROUTE_KEYS = ("train", "path", "halts")
NUMBERS = {"amount", "price", "count", "rotation", "halts"}


def read_wight(document: Json, on_command: OnCommand | None, limit: int) -> GameFile:
    if (version := _count(document, "version")) > VERSION:
        message = f"The file is in format {version}, and this release reads up to {VERSION}. Upgrade wight."
        raise GameFileError("newer_format", message)
    check_title(document.get("title", TITLE))
    commands = document.get("commands")
    if not isinstance(commands, list):
        raise GameFileError("invalid_file", "The file has no list of `commands`.")
    check_actions(len(commands), limit)
    options = document.get("options") or []
    playback = Playback(document.get("players"), options, on_command, _count(document, "revision"))
    for number, command in enumerate(commands, 1):
        _play(playback, number, command)
    return playback.file(document.get("ended_early") is True)


def read_recording(lines: list[Any], on_command: OnCommand | None, limit: int) -> GameFile:
    first, *rest = lines
    check_actions(len(rest), limit)
    # Recordings name no revision: they were made under the first.
    playback = Playback(first.get("players"), first.get("options") or [], on_command, revision=1)
    for number, line in enumerate(rest, 1):
        if not isinstance(line, dict) or "command" not in line:
            raise GameFileError("invalid_file", f"Line {number + 1} of the recording has no `command`.")
        _play(playback, number, line["command"], line.get("player"))
    return playback.file()


def write_wight(file: GameFile) -> bytes:
    """One command a line, so that two files of one game can be compared."""
    head = {
        "format": FORMAT,
        "version": VERSION,
        "title": TITLE,
        "revision": file.revision,
        "players": list(file.players),
        "options": list(file.options),
        **({"ended_early": True} if file.ended_early else {}),
    }
    return dump(head, "commands", [_bare(command) for command in file.commands])


def dump(head: Json, key: str, items: list[Json]) -> bytes:
    """A JSON object whose last member is a long list, with a line for each member and each item."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    members = "".join(f"  {encode(name)}: {encode(value)},\n" for name, value in head.items())
    lines = ",".join(f"\n    {encode(item)}" for item in items)
    return f"{{\n{members}  {encode(key)}: [{lines}\n  ]\n}}\n".encode()


def _count(document: Json, key: str) -> int:
    value = coerce_integer(document.get(key))
    if type(value) is not int or value < 1:
        raise GameFileError("invalid_file", f"The file's `{key}` must be a number from 1 up, not {quoted(value)}.")
    return value


def _play(playback: Playback, number: int, command: Any, player: Any = None) -> None:
    try:
        if player is not None and playback.game.player not in (player, None):
            raise playback.out_of_turn(player)
        playback.play(_bare(command))
    except IllegalCommand as error:
        raise illegal(f"Command {number}", error) from None


def _bare(command: Any) -> Any:
    """A command with only its own keys. What is no command is left for the engine to refuse."""
    if not isinstance(command, dict) or not isinstance(kind := command.get("type"), str):
        return command
    bare = {"type": kind, **_only(command, COMMAND_KEYS.get(kind, ()))}
    if isinstance(routes := bare.get("routes"), list):
        bare["routes"] = [_only(route, ROUTE_KEYS) if isinstance(route, dict) else route for route in routes]
    if type(bare.get("tile")) is int:
        bare["tile"] = str(bare["tile"])
    return bare


def _only(source: Json, keys: tuple[str, ...]) -> Json:
    return {
        key: coerce_integer(value) if key in NUMBERS else value
        for key in keys
        if (value := source.get(key)) is not None
    }
