"""`wight review`: the chances through a game, and its turning points."""

from pathlib import Path
from typing import IO, get_args

import click
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table

import wight
from wight.output import PICTURE, check_output, write_output
from wight.reviews.reviewing import BUDGET
from wight.types import Curve, DecisionKind, Review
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
@click.option(
    "--budget",
    type=click.IntRange(0),
    default=BUDGET,
    show_default=True,
    metavar="MOVES",
    help="The most moves that playouts may make. More take longer, and can prove smaller mistakes.",
)
@overwrite_option
def review(file: IO[bytes], as_json: bool, svg: str | None, budget: int, overwrite: bool) -> None:
    """Estimate each player's chance to win through a game, and find the moves that cost the most.

    The chances are printed at once. The turning points follow when playouts have tested them, within about a minute.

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

        def print_curve(curve: Curve) -> None:
            bar.stop()  # or it would be drawn over the table
            console().print(_chances(curve), "")
            bar.start()

        on_curve = None if as_json or svg == "-" else print_curve
        found = wight.review(played, lambda done: bar.update(task, completed=done), on_curve=on_curve, budget=budget)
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
    output.print("Turning points" if found["turning_points"] else "Playouts proved no single move to be a mistake.")
    for point in found["turning_points"]:
        output.print(f"Move {point['position'] + 1}: {point['text']}", soft_wrap=True)
    output.print("", _losses(found), "", sep="\n")
    output.print(found["note"], soft_wrap=True)


def _chances(curve: Curve) -> Table:
    table = _table("Chance to win", "Round", "Moves made", *curve["players"])
    rows = [(each["name"], each["position"]) for each in curve["rounds"]] + [("Last", len(curve["chances"]) - 1)]
    for name, position in rows:
        table.add_row(name, str(position), *(f"{chance:.0%}" for chance in curve["chances"][position].values()))
    return table


def _losses(found: Review) -> Table:
    table = _table("Points lost, roughly", "Kind of decision", *found["players"])
    for kind in get_args(DecisionKind):
        losses = (found["losses"][player][kind] for player in found["players"])
        table.add_row(kind.title(), *(f"{100 * each['loss']:.0f}" if each["decisions"] else "-" for each in losses))
    return table


def _table(title: str, first: str, *others: str) -> Table:
    figures = (Column(name, justify="right", overflow="fold") for name in others)
    table = Table(first, *figures, box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0))
    table.title, table.title_justify = title, "left"
    return table
