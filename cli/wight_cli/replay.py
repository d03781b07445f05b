"""`wight replay`: plays a game file, in process or on a server."""

from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click
from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Column, Table

from wight import GameFile, board_svg, write_game
from wight.output import PICTURE, write_output
from wight.reviews.rounds import round_name
from wight.types import Ending, View
from wight_cli.terminal import (
    api_key_option,
    connect,
    console,
    file_argument,
    overwrite_option,
    print_json,
    printable,
    read_file,
    writing,
)
from wight_engine.rules.ending import with_resignations

if TYPE_CHECKING:
    from wight.client import Client

ENDINGS: dict[Ending, str] = {
    "bank": "the bank broke",
    "stock_market": "a share price reached the top of the market",
    "nationalisation": "the railways were nationalised",
    "turn_limit": "the last turn was reached",
    "resignation": "all players but one resigned",
}


@click.command()
@file_argument
@click.option("--server", metavar="URL", help="Play it there, move by move, as a new game.")
@api_key_option
@click.option("--json", "as_json", is_flag=True, help="Print the final state as JSON.")
@click.option("--svg", type=click.Path(dir_okay=False, writable=True, path_type=Path), help="Draw the final board.")
@overwrite_option
def replay(
    file: IO[bytes], server: str | None, api_key: str | None, as_json: bool, svg: Path | None, overwrite: bool
) -> None:
    """Play a game file, and show how the game stands at its end.

    FILE is a wight file, a recording or an export of 18xx.games, plain or packed with gzip or xz; - is standard input.
    """
    played = read_file(file)
    game = played.play()
    if svg:
        with writing():
            write_output(svg, board_svg(game).encode(), PICTURE, overwrite=overwrite)
    if server is None:
        state = game.view()
    else:
        with connect(server, api_key) as client:
            state = _play_remotely(client, played, notes_to_stderr=as_json)
    if result := state["result"]:
        state["result"] = with_resignations(result, played.resigned)
    if as_json:
        print_json(state)
    else:
        _report(played, state)


def _play_remotely(client: "Client", played: GameFile, notes_to_stderr: bool) -> View:
    # Importing the start keeps the file's revision of the rules, where a new game would have the latest.
    created = client.import_game(write_game(replace(played, commands=(), ended_early=False, resigned=())))
    id_, token = created["id"], created["tokens"]["host"]
    for note in (f"Game: {client.game_url(id_)}", f"Page: {client.page_url(id_)}", f"Host token: {token}"):
        click.echo(printable(note), err=notes_to_stderr)
    host, version, state = client.with_token(token), created["version"], created["state"]
    errors = Console(stderr=True)
    for command in track(played.commands, "Playing", console=errors, transient=True, disable=not errors.is_terminal):
        game = host.send(id_, version, command)
        version, state = game["version"], game["state"]
    return state


def _report(played: GameFile, state: View) -> None:
    result, count = state["result"], len(played.commands)
    when = f"{round_name(state['round'])}, after {count} command{'' if count == 1 else 's'}"
    if result:
        headline = f"The game ended in {when}: {ENDINGS[result['reason']]}."
    elif played.ended_early:
        headline = f"The players stopped early, in {when}."
    else:
        to_act = state["to_act"]
        assert to_act is not None
        behalf = f" for {to_act['corporation']}" if to_act["corporation"] else ""
        headline = f"The game is unfinished in {when}: {to_act['player']} is to act{behalf} ({to_act['step']})."
    figures = (Column(title, justify="right") for title in ("Score" if result else "Value", "Cash"))
    table = Table(Column("Player", overflow="fold"), *figures, "", box=box.SIMPLE_HEAD, show_edge=False)
    for name, player in sorted(state["players"].items(), key=lambda item: -item[1]["value"]):
        wins = "wins" if result and name in result["winners"] else "resigned" if name in played.resigned else ""
        table.add_row(name, str(player["value"]), str(player["cash"]), wins)
    output = console()
    output.print(headline, soft_wrap=True)
    output.print(table)
