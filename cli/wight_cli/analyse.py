"""`wight analyse`: compares each run that was played with the best one."""

from typing import IO

import click
from rich import box
from rich.table import Column, Table

import wight
from wight.types import PlayerAnalysis, PricedRun, RunAnalysis
from wight_cli.terminal import console, file_argument, print_json, read_file

LEGEND = """\
A run is its revenue, and (+) the subsidy of its halts. Best is the run with the most revenue.
Missed is the revenue that the best run would have added.
With subsidy is the same for revenue and subsidy together: taking halts on purpose misses nothing there.
Own dividends is what a player's shares lost through anyone's runs that were paid out."""
INEXACT = "* The search ran out of steps here, so a still better run may exist."


@click.command()
@file_argument
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON, with every route.")
def analyse(file: IO[bytes], as_json: bool) -> None:
    """Compare each run of a game with the best one, and add up the revenue that each player missed.

    FILE is a wight file, a recording or an export of 18xx.games, plain or packed with gzip or xz; - is standard input.
    """
    findings = wight.analyse(read_file(file))
    if as_json:
        print_json(findings)
        return
    output = console()
    if not findings["runs"]:
        output.print("No train has run in this game yet.")
        return
    output.print(_runs(findings["runs"]), "", _players(findings["players"]), "")
    output.print(LEGEND, soft_wrap=True)
    if not all(run["best"]["exact"] and run["best_total"]["exact"] for run in findings["runs"]):
        output.print(INEXACT, soft_wrap=True)


def _table(title: str, words: tuple[str, ...], figures: tuple[str, ...]) -> Table:
    columns = [*(Column(name, overflow="fold") for name in words), *(Column(name, justify="right") for name in figures)]
    return Table(
        *columns, title=title, title_justify="left", box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0)
    )


def _runs(runs: list[RunAnalysis]) -> Table:
    table = _table("Runs", ("Round", "Corporation", "Player"), ("Played", "Best", "Missed", "With subsidy"))
    for run in runs:
        table.add_row(
            run["round"],
            run["corporation"],
            run["player"],
            _income(run["played"]),
            _income(run["best"]) + ("" if run["best"]["exact"] else "*"),
            str(run["missed"] or ""),
            str(run["missed_total"] or "") + ("" if run["best_total"]["exact"] else "*"),
        )
    return table


def _players(players: dict[str, PlayerAnalysis]) -> Table:
    table = _table("Left on the table", ("Player",), ("Runs", "Best runs", "Missed", "With subsidy", "Own dividends"))
    for name, tally in players.items():
        figures = tally["runs"], tally["best_runs"], tally["missed"], tally["missed_total"], tally["missed_dividends"]
        table.add_row(name, *map(str, figures))
    return table


def _income(run: PricedRun) -> str:
    return f"{run['revenue']} +{run['subsidy']}" if run["subsidy"] else str(run["revenue"])
