"""What batches, tournaments and matches show: a progress bar, and then the summary."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn
from rich.table import Column, Table

from wight.batches.cautions import cautions
from wight.types import BatchSummary, MatchSummary, Meetings, Standing, TournamentSummary
from wight_cli.terminal import console, printable

REDRAW_SECONDS = 0.1


@contextmanager
def progress(games: int | None) -> Iterator[Callable[[], None]]:
    """Gives the function to call after each game. The bar is on standard error, if that is a terminal."""
    terminal, drawn = Console(stderr=True), 0.0
    columns = (BarColumn(), MofNCompleteColumn(), "games in", TimeElapsedColumn())
    forecast = ("with", TimeRemainingColumn(), "to go") if games else ()
    # No drawing thread and no captured output: the processes that play are forked while the bar is up.
    bar = Progress(
        *columns,
        *forecast,
        console=terminal,
        disable=not terminal.is_terminal,
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = bar.add_task("", total=games)

    def advance() -> None:
        nonlocal drawn
        bar.advance(task)
        if time.monotonic() - drawn >= REDRAW_SECONDS:
            drawn = time.monotonic()
            bar.refresh()

    with bar:
        yield advance


def print_summary(summary: BatchSummary) -> None:
    output = console()
    if summary["seats"][0]["games"]:
        bots = {
            printable(name) + (f" ({bot['seats']} seats)" if bot["seats"] > 1 else ""): bot
            for name, bot in summary["bots"].items()
            if len(summary["bots"]) > 1  # against itself, a bot always wins
        }
        seats = {f"Seat {seat}": standing for seat, standing in enumerate(summary["seats"])}
        output.print(_standings(bots, seats), "")
    _print_games(output, summary)


def print_standings(summary: TournamentSummary) -> None:
    output = console()
    if summary["seats"][0]["games"]:
        ratings = _table("Elo", "95% interval", "Games", "Win rate")
        pairs = _table(*(f"v {rank}" for rank in range(1, len(summary["ratings"]) + 1)))
        for rank, (name, rating) in enumerate(summary["ratings"].items(), 1):
            label, met = f"{rank} {printable(name)}", summary["head_to_head"][name]
            games, rate = summary["bots"][name]["games"], summary["bots"][name]["win_rate"]
            elo = (f"{rating['elo']:.0f}", "{:.0f} to {:.0f}".format(*rating["interval"]))
            ratings.add_row(label, *elo, f"{games:,}", "" if rate is None else f"{rate:.1%}")
            pairs.add_row(label, *(_share(met.get(other)) for other in summary["ratings"]))
        output.print(ratings, "", "How often each did better than each other:", pairs, "", sep="\n")
    _print_games(output, summary)


def print_match(first: str, second: str, summary: MatchSummary) -> None:
    output, first, second, elo = console(), printable(first), printable(second), summary["elo"]
    _print_games(output, summary)
    counts = zip(("0-2", "½-1½", "1-1", "1½-½", "2-0"), summary["pairs"], strict=True)
    if pairs := [f"{score} in {count:,}" for score, count in counts if count]:
        output.print(f"Pairs of {first} against {second}: {', '.join(reversed(pairs))}")
    if elo is not None:
        output.print(f"That is {elo:+z.0f} Elo. The test stops on a good run, so only its verdict can be relied on.")
    verdicts = {
        "first": f"{first} is stronger than {second}.",
        "second": f"{second} is stronger than {first}.",
        "within_margin": f"{first} and {second} are within {summary['margin']:g} Elo of each other.",
        "no_new_games": "No verdict: the games only repeat earlier ones, or fail. A bot must vary its play by its rng.",
        "undecided": "No verdict yet: it takes more games.",
    }
    output.print("", verdicts[summary["verdict"]], sep="\n", soft_wrap=True)


def _share(meetings: Meetings | None) -> str:
    return f"{meetings['win_rate']:.0%} of {meetings['games']:,}" if meetings and meetings["games"] else ""


def _print_games(output: Console, summary: BatchSummary) -> None:
    if lengths := summary["commands"]:
        endings = ", ".join(f"{reason} {count:,}" for reason, count in summary["endings"].items())
        output.print(f"Endings: {endings}")
        output.print("Commands a game: mean {mean:,.0f}, from {min:,} to {max:,}".format(**lengths))
    output.print(f"Games: {summary['finished']:,} finished, {summary['errors']:,} failed")
    if summary["finished"] > 1:
        openings = f"; distinct openings: {count:,}" if (count := summary["distinct_openings"]) else ""
        output.print(f"Distinct games: {summary['distinct_games']:,}{openings}")
    for caution in cautions(summary):
        output.print(caution)
    if first := summary["first_error"]:
        output.print(f"The first to fail was game {first['index']}: {printable(first['error'])}", soft_wrap=True)


def _table(*headings: str) -> Table:
    figures = (Column(heading, justify="right") for heading in headings)
    return Table(Column("", overflow="fold"), *figures, box=box.SIMPLE_HEAD, show_edge=False)


def _standings(*sections: dict[str, Standing]) -> Table:
    table = _table("Wins", "Win rate", "95% interval", "Score", "Deviation")
    for standings in sections:
        table.add_section()
        for name, standing in standings.items():
            interval, score = standing["interval"], standing["score"]
            assert interval  # since a game has been won
            table.add_row(
                name,
                f"{standing['wins']:,.1f}".removesuffix(".0"),
                f"{standing['win_rate']:.1%}",
                "{:.1%} to {:.1%}".format(*interval),
                *((f"{score['mean']:,.0f}", f"{score['deviation']:,.0f}") if score else ()),
            )
    return table
