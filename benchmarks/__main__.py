"""`python -m benchmarks [SUITE ...]` prints each measure beside its target."""

from importlib import import_module

import click
from rich.console import Console
from rich.table import Table

from benchmarks.harness import Measure
from benchmarks.pure import in_pure_python
from wight import build_info

SUITES = ("engine", "bots", "env", "history", "scattered", "load", "feeds", "neighbours", "capacity", "archive")
ON_REQUEST = ("expert", "reviews")  # each takes longer than all the others together


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def report(suite: str, measures: list[Measure], pure: dict[str, float]) -> Table:
    table = Table("Measure", "Result", "Unit", "Target", "", *(["Pure Python"] if pure else []), title=suite)
    for measure in measures:
        target = "" if measure.target is None else f"{measure.bound} {figure(measure.target)}"
        verdict = "" if measure.target is None else "holds" if measure.holds else "MISSED"
        beside = [figure(pure[measure.name])] if measure.name in pure else []
        table.add_row(measure.name, figure(measure.value), measure.unit, target, verdict, *beside)
    return table


@click.command()
@click.argument("suites", nargs=-1, type=click.Choice(SUITES + ON_REQUEST))
def main(suites: tuple[str, ...]) -> None:
    """Run the named suites, or all but `expert` and `reviews`. Exits with 1 if a target is missed."""
    missed = False
    click.echo("Rules: {rules}. Search: {search}. The targets are for a compiled build.".format_map(build_info()))
    for suite in suites or SUITES:
        measures = list(import_module(f"benchmarks.{suite}").measure())
        Console(width=120).print(report(suite, measures, in_pure_python(suite)))
        missed |= not all(measure.holds for measure in measures)
    raise SystemExit(missed)


if __name__ == "__main__":
    main()
