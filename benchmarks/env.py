"""How fast the learning environments are, beside `random` self-play and beside release 1.1.0.

The PettingZoo environment is given the actions of `random`'s own games, so both sides play the same kind of game.
"""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from random import Random
from statistics import median

from benchmarks import stepping
from benchmarks.harness import Measure
from benchmarks.release import COMMIT, released_environment
from benchmarks.stepping import PLAYERS, step_through
from wight import Batch, RandomBot, play_batch
from wight.env import AllSeatsEnv, actions_for, env

ROUNDS = 5
SHORT_ROUNDS = 15
GAMES = 10


def measure() -> Iterator[Measure]:
    yield from beside_self_play()
    yield _beside_the_release()


def _beside_the_release() -> Measure:
    """Both take the same actions, in turn. The first round of each fills the engine's tables, and is left out."""
    table = env(PLAYERS)
    games, gains = [_recorded(table, seed) for seed in range(GAMES)], []
    command, pipe = [sys.executable, "-P", stepping.__file__], subprocess.PIPE
    with subprocess.Popen(command, env=released_environment(), stdin=pipe, stdout=pipe, text=True) as release:
        assert release.stdin and release.stdout
        for _ in range(1 + SHORT_ROUNDS):
            print(json.dumps(games), file=release.stdin, flush=True)
            gains.append(float(release.stdout.readline()) / step_through(table, games)[0])
    return Measure("steps, beside the release", median(gains[1:]), f"× the rate of {COMMIT}", 2, "at least")


def beside_self_play() -> Iterator[Measure]:
    table = env(PLAYERS)
    games = [_recorded(table, seed) for seed in range(GAMES)]
    steps = sum(map(len, games))
    rates, by_step, by_command = [], [], []
    _self_play()  # fills the engine's tables
    for _ in range(ROUNDS):
        seconds, commands = step_through(table, games)
        baseline = _self_play()
        rates.append(steps / seconds)
        by_step.append(steps / seconds / baseline)
        by_command.append(commands / seconds / baseline)
    unit = "× the commands of random self-play"
    yield Measure("steps, each with its observation and mask", median(by_step), unit, 0.4, "at least")
    yield Measure("commands that those steps make", median(by_command), unit)
    yield Measure("steps", median(rates), "a CPU second")


def _recorded(table: AllSeatsEnv, seed: int) -> list[int]:
    table.reset()
    actions, rng = [], Random(seed)
    while not table.game.is_over:
        for action in actions_for(table.game, RandomBot().decide(table.game, rng)):
            table.step(action)
            actions.append(action)
    return actions


def _self_play() -> float:
    """Commands a CPU second."""
    start = time.process_time()
    commands = sum(line["commands"] for line in play_batch(Batch(GAMES, ["random"] * PLAYERS), jobs=1))
    return commands / (time.process_time() - start)
