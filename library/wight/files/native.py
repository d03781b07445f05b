"""The two formats that hold our own commands: wight files and recordings."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args, get_type_hints

from wight.commands import without_extra_keys
from wight.files.errors import GameFileError, quoted
from wight.files.game_file import GameFile, OnCommand
from wight.files.limits import check_actions
from wight.files.playback import TITLE, OutOfTurn, Playback, check_title, coerce_integer, illegal, names
from wight.types import Command, Json, Route
from wight_engine import IllegalCommand, canonical_command
from wight_engine.house_rules import as_data, read_house_rules
from wight_engine.options import switched_on
from wight_engine.whole import whole_number
from wight_engine.wording import say

FORMAT, VERSION = "wight", 2
# A file is written in the first version that holds it, so that older releases open all that they can play.
WITHOUT_HOUSE_RULES = 1

# The keys of commands and routes that hold a number.
NUMBERS = {
    key
    for shape in (*get_args(Command), Route)
    for key, hint in get_type_hints(shape).items()
    if int in (hint, *get_args(hint))
}


def read_wight(document: Json, on_command: OnCommand | None, limit: int) -> GameFile:
    if (version := _count(document, "version")) > VERSION:
        message = say(
            "The file is in format {version}, and this release reads up to {latest}. Upgrade wight.",
            version=version,
            latest=VERSION,
        )
        raise GameFileError("newer_format", message)
    check_title(document.get("title", TITLE))
    commands = document.get("commands")
    if not isinstance(commands, list):
        raise GameFileError("invalid_file", say("The file has no list of `commands`."))
    check_actions(len(commands), limit)
    options = document.get("options") or []
    playback = Playback(
        document.get("players"), options, on_command, _count(document, "revision"), _house_rules(document)
    )
    for number, command in enumerate(commands, 1):
        _play(playback, number, command)
    resigned = tuple(dict.fromkeys(names(document.get("resigned") or [], "`resigned`")))
    if not set(resigned) < set(playback.game.players):
        raise GameFileError("invalid_file", say("The file's `resigned` must name some of its players, and not all."))
    return replace(playback.file(document.get("ended_early") is True), resigned=resigned)


def read_recording(lines: list[Any], on_command: OnCommand | None, limit: int) -> GameFile:
    first, *moves = lines
    check_actions(len(moves), limit)
    # A recording that names no revision was made under the first.
    revision = first["revision"] if type(first.get("revision")) is int else 1
    playback = Playback(first.get("players"), first.get("options") or [], on_command, revision, _house_rules(first))
    for number, line in enumerate(moves, 1):
        if not isinstance(line, dict) or "command" not in line:
            raise GameFileError(
                "invalid_file", say("Line {number} of the recording has no `command`.", number=number + 1)
            )
        _play(playback, number, line["command"], line.get("player"))
    return playback.file()


def write_wight(file: GameFile) -> bytes:
    """One command a line, so that two files of one game can be compared."""
    house_rules = as_data(read_house_rules(file.house_rules))
    head = {
        "format": FORMAT,
        "version": VERSION if house_rules else WITHOUT_HOUSE_RULES,
        "title": TITLE,
        "revision": whole_number(file.revision) or file.revision,
        "players": list(file.players),
        "options": switched_on(file.options),
        **({"house_rules": house_rules} if house_rules else {}),
        **({"ended_early": True} if file.ended_early else {}),
        **({"resigned": list(file.resigned)} if file.resigned else {}),
    }
    return dump(head, "commands", [without_extra_keys(_coerced(command)) for command in file.commands])


def dump(head: Json, key: str, items: Sequence[object]) -> bytes:
    """A JSON object whose last member is a long list, with a line for each member and each item."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    members = "".join(f"  {encode(name)}: {encode(value)},\n" for name, value in head.items())
    lines = ",".join(f"\n    {encode(item)}" for item in items)
    return f"{{\n{members}  {encode(key)}: [{lines}\n  ]\n}}\n".encode()


def _count(document: Json, key: str) -> int:
    value = coerce_integer(document.get(key))
    if type(value) is not int or value < 1:
        raise GameFileError(
            "invalid_file",
            say("The file's `{key}` must be a number from 1 up, not {value}.", key=key, value=quoted(value)),
        )
    return value


def _house_rules(document: Json) -> Any:
    def coerced(value: Any, depth: int) -> Any:
        if depth and isinstance(value, dict):
            return {key: coerced(inner, depth - 1) for key, inner in value.items()}
        return coerce_integer(value)

    return coerced(document.get("house_rules"), depth=3)


def _play(playback: Playback, number: int, command: Any, player: Any = None) -> None:
    try:
        if player is not None and playback.game.player not in (player, None):
            raise playback.out_of_turn(player)
        playback.play(canonical_command(_coerced(command)))
    except (IllegalCommand, OutOfTurn) as error:
        raise illegal(say("Command {number}", number=number), error) from None


def _coerced(command: Any) -> Any:
    """Undoes what other programs do to a file: numbers saved as text, and tiles as numbers."""
    coerced = _with_integers(command)
    if isinstance(coerced, dict):
        if isinstance(routes := coerced.get("routes"), list):
            coerced["routes"] = [_with_integers(route) for route in routes]
        if type(coerced.get("tile")) is int:
            coerced["tile"] = str(coerced["tile"])
    return coerced


def _with_integers(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {key: coerce_integer(value) if key in NUMBERS else value for key, value in data.items() if value is not None}
