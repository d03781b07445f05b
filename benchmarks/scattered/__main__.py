"""`python -m benchmarks.scattered --games N` runs this suite at another size."""

import click
from rich.console import Console

from benchmarks.__main__ import report
from benchmarks.scattered import GAMES, TURN, measure


@click.command()
@click.option("--games", type=click.IntRange(TURN, 8_000), default=GAMES, show_default=True)
def main(games: int) -> None:
    """Exits with 1 if a target is missed."""
    measures = list(measure(games))
    Console(width=120).print(report("scattered", measures, {}))
    raise SystemExit(not all(each.holds for each in measures))


if __name__ == "__main__":
    main()
