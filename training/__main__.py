"""`python -m training FILE` learns the expert's weights from nothing, and writes them there."""

import json
import re
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import click

from training import forecast, growth, habits, networks, outlook
from wight import build_info
from wight.bots.expert.judgement.weights import Weights

Data = dict[str, Any]  # as in the file
TABLES = (2, 3, 4)
ROUNDS = 2
GENERATIONS = 300  # for each round and size of table
SURVEYS = 200  # games on the real map, in each round
OUTLOOK_GAMES = 100_000  # for each size of table
FORECAST_GAMES = 2_400


def untrained() -> Data:
    blank: Data = {"units": [], "win": [], "share": []}
    first_habits = {str(players): habits.FIRST_GUESS for players in TABLES}
    return {"growth": growth.FIRST_GUESS, "habits": first_habits, "outlook": blank, "forecast": blank}


def learn_growth(data: Data, pool: Executor, scale: float, round: int) -> Data:
    seeds = [f"survey {round} {game}" for game in range(_scaled(SURVEYS, scale))]
    return growth.fit(list(pool.map(partial(_with_weights, growth.survey, data), seeds)))


def learn_habits(data: Data, pool: Executor, scale: float, round: int) -> Data:
    evolve = partial(_evolve, data, _scaled(GENERATIONS, scale), round)
    return dict(zip(map(str, TABLES), pool.map(evolve, TABLES), strict=True))


def learn_outlook(data: Data, pool: Executor, scale: float, round: int) -> Data:
    groups = pool.map(partial(_with_weights, outlook.examples, data, games=_scaled(OUTLOOK_GAMES, scale)), TABLES)
    return networks.fit(list(groups), units=24, updates=_scaled(100_000, scale), decay=1e-5)


def learn_forecast(data: Data, pool: Executor, scale: float, round: int) -> Data:
    seeds = [f"forecast {game}" for game in range(_scaled(FORECAST_GAMES, scale))]
    groups = {players: networks.Examples() for players in TABLES}
    for evidence, scores in pool.map(partial(_with_weights, forecast.example, data), seeds, chunksize=10):
        groups[len(scores)].add(evidence, scores)
    return networks.fit(list(groups.values()), units=4, updates=_scaled(30_000, scale), decay=1e-3)


def _with_weights(work: Any, data: Data, argument: object, **keywords: object) -> Any:
    """Compiled objects cannot be sent to another process, so each makes its own."""
    return work(Weights(data), argument, **keywords)


def _evolve(data: Data, generations: int, round: int, players: int) -> habits.Habitual:
    start = data["habits"][str(players)]
    return habits.evolve(start, players, Weights(data).growth, generations, seed=10 * round + players)


def _scaled(count: int, scale: float) -> int:
    return max(1, int(count * scale))


def write(data: Data, file: Path) -> None:
    """With a line for each list of numbers, so that a change can be read."""
    text = re.sub(r"\[([^][]*)\]", lambda numbers: f"[{' '.join(numbers[1].split())}]", json.dumps(data, indent=1))
    file.write_text(text + "\n", encoding="utf-8")


LESSONS = {"growth": learn_growth, "habits": learn_habits, "outlook": learn_outlook, "forecast": learn_forecast}
CURRICULUM = [*["growth", "habits"] * ROUNDS, "outlook", "forecast"]


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--scale", default=1.0, type=click.FloatRange(0, min_open=True), help="Play so many times the games.")
@click.option("--jobs", default=2, type=click.IntRange(1), help="Processes. The weights do not depend on it.")
def main(file: Path, scale: float, jobs: int) -> None:
    """Learn the expert's weights from nothing, and write them to FILE."""
    if build_info()["rules"] != "compiled":
        click.echo("The rules are not compiled, so this will be many times slower than `make train`.", err=True)
    data, start = untrained(), time.monotonic()
    with ProcessPoolExecutor(jobs) as pool:
        for number, lesson in enumerate(CURRICULUM):
            data[lesson] = LESSONS[lesson](data, pool, scale, number // 2)
            click.echo(f"Round {number // 2 + 1}: learned the {lesson}, after {time.monotonic() - start:.0f} s.")
    write(data, file)


if __name__ == "__main__":
    main()
