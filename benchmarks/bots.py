"""How fast bots play: on one core, on two, and on the workers of a real `wight serve`.

What is compared takes turns, and each figure is a median, so that a busy machine weighs on both sides alike.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from random import Random
from statistics import median

from benchmarks.harness import Measure, yardstick
from benchmarks.load.host import hosted
from wight import Batch, Client, Game, PlannerBot, play_batch
from wight.batches.pool import cores
from wight.types import GameLine

ROUNDS = 3
SHORT_ROUNDS = 15
WARM_UP = 4  # rounds, which fill the engine's tables as any long batch does
TABLE = ("random",) * 3


def measure() -> Iterator[Measure]:
    yield from on_one_core()
    if cores() > 1:
        yield _two_cores()
    yield _workers()


def on_one_core() -> Iterator[Measure]:
    yield from _one_core("random", games=10, target=6)
    yield from _one_core("greedy", games=6, target=2.5)
    yield from _planner()


def _one_core(bot: str, games: int, target: float) -> Iterator[Measure]:
    """In CPU time. Each short round lies between two readings of the yardstick, as the pace may change."""
    _seconds(lambda: play_batch(Batch(WARM_UP * games, [bot] * 3), jobs=1))
    shares, seconds, before = [], [], yardstick(4)
    for first in range(0, SHORT_ROUNDS * games, games):
        start = time.process_time()
        lines = play_batch(Batch(games, [bot] * 3, seed=1, first=first), jobs=1)
        commands = sum(line["commands"] for line in lines)
        seconds.append(time.process_time() - start)
        after = yardstick(4)
        shares.append((before + after) / 2 * commands / seconds[-1])
        before = after
    yield Measure(f"commands of three {bot} bots", median(shares), "× the yardstick's rate", target, "at least")
    yield Measure(f"games of three {bot} bots", games / median(seconds), "a CPU second")


def _planner(games: int = 3) -> Iterator[Measure]:
    moves = []
    for seed in range(games):
        game, rng = Game(["Ann", "Bob", "Cat"]), Random(seed)
        while not game.is_over:
            start = time.process_time()
            game.play(PlannerBot().decide(game, rng))
            moves.append(time.process_time() - start)
    yield Measure("a game of three planners", sum(moves) / games, "CPU seconds")
    yield Measure("the slowest move in those games", max(moves), "CPU seconds", 1.0)


def _two_cores() -> Measure:
    """With one job, the games are played in this process. Its tables are full by now, and the two inherit them."""
    batch = Batch(1_800, TABLE, seed=1)
    gain = _gain(lambda: play_batch(batch, jobs=2), lambda: play_batch(batch, jobs=1))
    return Measure("games on two cores", gain, "× the rate on one", 1.8, "at least")


def _workers() -> Measure:
    """From the request that makes the batch to its last line, against the same games on all cores here."""
    batch = Batch(400 * cores(), TABLE, seed=2)
    with hosted() as host, Client(f"http://127.0.0.1:{host.port}") as client:

        def on_workers() -> Iterator[GameLine]:
            return client.batch_results(client.create_batch(batch.games, TABLE, seed=batch.seed)["id"], follow=True)

        _seconds(on_workers)  # the workers start, and fill their tables
        gain = _gain(on_workers, lambda: play_batch(batch))
    return Measure("games on the workers", 100 * gain, "% of the local rate", 85, "at least")


def _gain(ours: Callable[[], Iterable[GameLine]], baseline: Callable[[], Iterable[GameLine]]) -> float:
    return median(_seconds(baseline) / _seconds(ours) for _ in range(ROUNDS))


def _seconds(play: Callable[[], Iterable[GameLine]]) -> float:
    start = time.perf_counter()
    for line in play():
        if "error" in line:
            raise RuntimeError(f"Game {line['index']} failed: {line['error']}")
    return time.perf_counter() - start
