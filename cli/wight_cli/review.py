"""`wight review`: the chances through a game, and its turning points."""

from pathlib import Path
from typing import IO

import click
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table

import wight
from wight.output import PICTURE, check_output, write_output
from wight.types import Review
from wight_cli.terminal import console, file_argument, overwrite_option, print_json, read_file, writing


@click.command()
@file_argument
@click.option("--json", "as_json", is_flag=True, help="Print the review as JSON, with the chances in every position.")
@click.option(
    "--svg",
    type=click.Path(dir_okay=False, writable=True, allow_dash=True),
    is_flag=False,
    flag_value="-",
    metavar="[PICTURE]",
    help="Draw the curve into this file or, with no file named, print the drawing.",
)
@overwrite_option
def review(file: IO[bytes], as_json: bool, svg: str | None, overwrite: bool) -> None:
    """Estimate each player's chance to win through a game, and find the moves that cost the most.

    FILE is a wight file, a recording or an export of 18xx.games, plain or packed with gzip or xz; - is standard input.
    """
    if as_json and svg == "-":
        raise click.UsageError("--json and --svg cannot both be printed. Name a file after --svg.")
    if svg and svg != "-":
        with writing():
            check_output(Path(svg), PICTURE, overwrite=overwrite)
    played, errors = read_file(file), Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Reviewing", total=1)
        found = wight.review(played, lambda done: bar.update(task, completed=done))
    if as_json:
        print_json(found)
    elif svg != "-":
        _print(found)
    if svg:
        picture = f"{wight.review_svg(found)}\n".encode()
        with writing():
            if svg == "-":
                click.echo(picture, nl=False)
            else:
                write_output(Path(svg), picture, PICTURE, overwrite=overwrite)


def _print(found: Review) -> None:
    output = console()
    output.print(_chances(found), "")
    output.print("Turning points" if found["turning_points"] else "No single move stands out as a turning point.")
    for point in found["turning_points"]:
        output.print(f"Move {point['position'] + 1}: {point['text']}", soft_wrap=True)
    output.print(f"\n{found['note']}", soft_wrap=True)


def _chances(found: Review) -> Table:
    figures = (Column(name, justify="right", overflow="fold") for name in ("Moves made", *found["players"]))
    table = Table("Round", *figures, box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0))
    table.title, table.title_justify = "Chance to win", "left"
    rows = [(each["name"], each["position"]) for each in found["rounds"]] + [("Last", len(found["chances"]) - 1)]
    for name, position in rows:
        table.add_row(name, str(position), *(f"{chance:.0%}" for chance in found["chances"][position].values()))
    return table
