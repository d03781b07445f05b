"""Playing games in several processes. Those cannot import a package's `__main__`, so this stands apart from it."""

import gc
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import TypeVar

T = TypeVar("T")

CHUNK = 125  # games that one process plays at once


def in_chunks(work: Callable[[list[str]], T], name: str, games: int, jobs: int) -> list[T]:
    seeds = [f"{name} {game}" for game in range(games)]
    chunks: Iterable[list[str]] = [seeds[start : start + CHUNK] for start in range(0, games, CHUNK)]
    if jobs == 1:
        return [_without_collector(work, chunk) for chunk in chunks]
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        return list(pool.map(partial(_without_collector, work), chunks))


def _without_collector(work: Callable[[list[str]], T], seeds: list[str]) -> T:
    """Games make no cycles, and the collector would go through all their positions again and again."""
    gc.disable()
    try:
        return work(seeds)
    finally:
        gc.enable()
