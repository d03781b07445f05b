"""`python -m benchmarks.soak`: random games under every player count and option, all in this one process.

It fails if a game does, or if the process still grows in the second half. The first half fills the engine's caches.
"""

import resource
import sys
import time
from random import Random

import click

from wight import OPTIONS, Batch, InvalidSetup, build_info, play_game

MOST_GROWTH = 8  # MB
REPORTS = 10


def batch_for(index: int) -> Batch:
    """Each option is on in about a third of the games."""
    rng = Random(index)
    while True:
        try:
            return Batch(1, ["random"] * rng.randint(2, 4), [option for option in OPTIONS if rng.random() < 1 / 3])
        except InvalidSetup:  # two options exclude each other
            continue


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


@click.command()
@click.option("--games", type=click.IntRange(min=REPORTS), default=100_000, show_default=True)
@click.option("--first", type=click.IntRange(min=0), default=0, help="The first game, to share a run between cores.")
def main(games: int, first: int) -> None:
    """Play random games. Exits with 1 on an error, or if the process grows."""
    click.echo(build_info())
    errors, peaks = 0, []
    for part in range(REPORTS):
        done = games * (part + 1) // REPORTS
        for index in range(first + games * part // REPORTS, first + done):
            batch = batch_for(index)
            if error := play_game(batch, index).get("error"):
                errors += 1
                click.echo(f"Game {index}, of {len(batch.bots)} players with {list(batch.options)}: {error}")
        peaks.append(peak_megabytes())
        click.echo(f"{done:>9,} games, {errors} errors, {peaks[-1]:.1f} MB, {time.process_time():,.0f} CPU seconds")
    growth = peaks[-1] - peaks[REPORTS // 2 - 1]
    click.echo(f"The second half added {growth:.1f} MB, and may add {MOST_GROWTH}.")
    raise SystemExit(errors > 0 or growth > MOST_GROWTH)


if __name__ == "__main__":
    main()
