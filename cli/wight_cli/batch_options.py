"""The options that `wight simulate`, `wight tournament` and `wight match` share."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TypedDict

import click

from wight import OPTIONS, GameFile
from wight.batches import MAX_COMMANDS
from wight.measures import BUILT_IN as MEASURES
from wight.types import Json
from wight_cli.house_rules import rule_option
from wight_cli.terminal import api_key_option, overwrite_option, read_file

AT_LEAST_ONE = click.IntRange(min=1)
BOT_FORMS = "an installed name or FILE.py:Class, with any parameters, as in planner:steps=3000"


class Given(TypedDict):
    """What click makes of the options."""

    games: int
    seed: int
    first: int
    resume: bool
    overwrite: bool
    start: GameFile | None
    at: int | None
    jobs: int | None
    options: tuple[str, ...]
    house_rules: Json
    measures: tuple[str, ...]
    out: Path | None
    logs: Path | None
    max_commands: int | None
    move_timeout: float | None
    server: str | None
    api_key: str | None
    as_json: bool


_GAMES = click.option("--games", type=AT_LEAST_ONE, required=True, metavar="N", help="How many games to play.")
_FIRST = click.option(
    "--first", type=click.IntRange(min=0), default=0, metavar="I", help="The first game, to shard or resume."
)
_OPTIONS = (
    click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same games."),
    click.option("--resume", is_flag=True, help="Play only those of the games that --out does not have yet."),
    overwrite_option,
    click.option(
        "--from",
        "start",
        type=click.File("rb"),
        callback=lambda context, option, file: file and read_file(file),
        metavar="FILE",
        help="Start every game from this game file, under its options and house rules.",
    ),
    click.option(
        "--at", type=click.IntRange(min=0), metavar="N", help="Start after N of its commands. By default, at its end."
    ),
    click.option("--jobs", type=AT_LEAST_ONE, metavar="N", help="Processes to play in. By default, one for each core."),
    click.option("--option", "options", multiple=True, metavar="NAME", help=f"Repeatable: {', '.join(OPTIONS)}."),
    rule_option,
    click.option(
        "--measure",
        "measures",
        multiple=True,
        metavar="NAME",
        help=f"Note more about each game. Repeatable: {', '.join(MEASURES)}, or FILE.py:function.",
    ),
    click.option(
        "--out",
        type=click.Path(dir_okay=False, readable=False, path_type=Path),
        metavar="FILE",
        help="Write each game to a .jsonl, .csv or .parquet file. One that ends just before --first is continued.",
    ),
    click.option(
        "--logs",
        type=click.Path(file_okay=False, path_type=Path),
        metavar="DIR",
        help="Save each game here, as a game file.",
    ),
    click.option(
        "--max-commands", type=AT_LEAST_ONE, metavar="N", help=f"Stop a longer game. By default, {MAX_COMMANDS:,}."
    ),
    click.option(
        "--move-timeout",
        type=float,
        metavar="SECONDS",
        help="The time limit for a move: a bot that takes longer loses the game. By default there is none.",
    ),
    click.option("--server", metavar="URL", help="Have this server's workers play, with the bots installed there."),
    api_key_option,
    click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON. What bots print goes to stderr."),
)


def batch_options(command: Callable[..., None]) -> Callable[..., None]:
    return _GAMES(_FIRST(game_options(command)))


def game_options(command: Callable[..., None]) -> Callable[..., None]:
    """All but those that say which games to play."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def bot_names(text: str) -> list[str]:
    """A comma inside a parameter's brackets or double quotes does not end a name."""
    names, depth = [""], 0
    for piece in re.findall(r'(?s)"[^"]*"|.', text):
        if "=" in names[-1]:
            depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        if piece == "," and not depth:
            names.append("")
        else:
            names[-1] += piece
    return [name.strip() for name in names]
