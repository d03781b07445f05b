"""`python -m training FOLDER` trains the expert's network, round after round."""

import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean

import click

from training import league, teaching
from training.chunks import in_chunks
from training.folder import Folder, read_network, replace
from training.learner import Learner, Lesson
from training.samples import Samples, joined, read_samples
from wight import GreedyBot, build_info
from wight.output import write_output

WINDOW = 6  # rounds whose games are learned from
EARLIER = 2  # former champions in the league
TRACE = 0.95
GAMES_FOR_A_LESSON = 60  # new ones. Each lesson has fresh targets, and so carries what is known further back.
CHUNKS_IN_A_LESSON = 4
RATE = 1e-3


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--weights",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Go on from these, and replace them by each new champion. Without them it starts from nothing.",
)
@click.option("--rounds", default=30, type=click.IntRange(1), help="Stop when FOLDER has so many.")
@click.option("--games", default=1_000, type=click.IntRange(1), help="In each round.")
@click.option("--rate", default=RATE, type=click.FloatRange(0, min_open=True), help="Of learning, at its highest.")
@click.option("--jobs", default=2, type=click.IntRange(1), help="Processes that play. The weights do not depend on it.")
def main(folder: Path, weights: Path | None, rounds: int, games: int, rate: float, jobs: int) -> None:
    """Train the expert's network in FOLDER, going on from where an earlier run there has stopped."""
    if build_info()["rules"] != "compiled":
        click.echo("The rules are not compiled, so this will be many times slower than `make train`.", err=True)
    kept, start = Folder(folder), time.monotonic()
    if kept.network(0).exists():
        if weights and not kept.holds(weights):
            raise click.ClickException(f"{weights} did not come from the training in {folder}. Name another folder.")
    elif weights:
        write_output(kept.network(0), weights.read_bytes())
    else:
        watched = in_chunks(partial(teaching.watch, GreedyBot()), "teaching", 2 * games, jobs)
        replace(kept.network(0), teaching.first_network(joined(watched)).write)
    for number in range(len(kept.champions), rounds):
        if not kept.network(number).exists():
            _learn(kept, number, games, rate)
        with ThreadPoolExecutor(1) as beside:
            playing = beside.submit(_play, kept, number, games, jobs)
            if number:  # learning takes one core, and would leave the others idle
                _learn(kept, number + 1, games, rate)
        report = _decide(kept, number, playing.result())
        if weights:
            write_output(weights, kept.network(kept.champions[-1]).read_bytes(), overwrite=True)
        click.echo(f"Round {number}, after {time.monotonic() - start:.0f} s: {report}")
    click.echo(f"The champion is {kept.network(kept.champions[-1])}.")


def _learn(kept: Folder, number: int, games: int, rate: float) -> None:
    """From the last challenger, whether it won or not."""
    learner, rng, files = Learner(read_network(kept.network(number - 1)), number), Random(number), kept.samples()
    lessons = max(1, games // GAMES_FOR_A_LESSON)
    for lesson in range(lessons):
        samples = read_samples(rng.sample(files, min(CHUNKS_IN_A_LESSON, len(files))))
        rates = (rate * (lessons - lesson) / lessons, rate * (lessons - lesson - 1) / lessons)
        learner.learn(samples, Lesson(TRACE, len(samples) // 2, *rates))
    replace(kept.network(number), learner.network().write)


def _play(kept: Folder, number: int, games: int, jobs: int) -> list[tuple[Samples, list[league.Result]]]:
    champions = sorted({0, *kept.champions})
    earlier = champions[:-1][::-2][:EARLIER] or champions
    files = [kept.network(each) for each in (number, champions[-1], *earlier)]
    # Each challenger has seeds of its own, in whichever run.
    return in_chunks(partial(league.play, files), f"training {zlib.crc32(files[0].read_bytes())}", games, jobs)


def _decide(kept: Folder, number: int, played: list[tuple[Samples, list[league.Result]]]) -> str:
    holder = max([0, *kept.champions])
    match = [result for _, results in played for result in results]
    wins, lead = fmean([each.wins for each in match] or [0]), fmean([each.lead for each in match] or [0])
    champion = number if wins > 0 else holder
    kept.finish_round(champion, [samples for samples, _ in played], WINDOW)
    return (
        f"in {len(match)} games against network {holder}, a seat of network {number} won {100 * wins:+.1f}"
        f" points more often, and scored {lead:+.1%}. The champion is network {champion}."
    )


if __name__ == "__main__":
    main()
