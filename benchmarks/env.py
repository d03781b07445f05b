"""How fast the learning environments are, beside `random` self-play.

The PettingZoo environment is given the actions of `random`'s own games, so both sides play the same kind of game.
"""

import time
from collections.abc import Iterator
from random import Random
from statistics import median

from benchmarks.harness import Measure
from wight import Batch, RandomBot, play_batch
from wight.env import AllSeatsEnv, actions_for, env

ROUNDS = 5
GAMES = 10
PLAYERS = 3


def measure() -> Iterator[Measure]:
    table = env(PLAYERS)
    games = [_recorded(table, seed) for seed in range(GAMES)]
    steps = sum(map(len, games))
    rates, by_step, by_command = [], [], []
    _self_play()  # fills the engine's tables
    for _ in range(ROUNDS):
        start = time.process_time()
        commands = sum(_replay(table, actions) for actions in games)
        seconds = time.process_time() - start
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


def _replay(table: AllSeatsEnv, actions: list[int]) -> int:
    """The number of commands."""
    table.reset()
    for action, _ in zip(actions, table.agent_iter(), strict=False):
        table.last()
        table.step(action)
    if not table.game.is_over:
        raise RuntimeError("The same actions gave another game.")
    return len(table.commands)


def _self_play() -> float:
    """Commands a CPU second."""
    start = time.process_time()
    commands = sum(line["commands"] for line in play_batch(Batch(GAMES, ["random"] * PLAYERS), jobs=1))
    return commands / (time.process_time() - start)
