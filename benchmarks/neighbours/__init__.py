"""Whether one caller can spoil the service for another: a real `wight serve` with its default rates in force.

Each nuisance in the table is kept up as fast as it may be, under a key of its own. Meanwhile a neighbour plays a
recorded game, starts some against a bot, and asks for a small batch. Its moves are compared with those just before
the nuisance.
"""

import time
from collections.abc import Iterator
from contextlib import closing
from statistics import median

from benchmarks.harness import Measure
from benchmarks.load.host import Host, hosted
from benchmarks.load.wire import Connection, Request
from benchmarks.neighbours import requests, shares
from benchmarks.neighbours.callers import Caller, Nuisance
from benchmarks.neighbours.memory import Growth
from benchmarks.workload import Recording, played_out

NUISANCES: dict[str, Nuisance] = {
    "Previews full of wrong values": requests.wrong_previews,
    "Long previews that pass validation": requests.long_previews,
    "Imports that unpack to millions of values": requests.swelling_imports,
    "Imports of real games": requests.real_imports,
    "Reads of versions that were undone": requests.undone_reads,
    "Every long-poll slot": shares.long_polls,
    "Thirty tables of bots": shares.tables_of_bots,
    "Long batches of planners": shares.long_batches,
}

MOVES = 100
HEAD_START_SECONDS = 1.0
THINKING_SECONDS = 0.025
SMALL_BATCH = {"games": 2, "bots": ["random", "random"]}
GIVE_UP_SECONDS = 20


def measure() -> Iterator[Measure]:
    game = max(played_out(), key=lambda each: len(each.commands))
    keys = [f"{role}{number}" for number in range(len(NUISANCES)) for role in ("nuisance", "neighbour")]
    with hosted(WIGHT_RATE_LIMITS="on", WIGHT_API_KEYS=",".join(map(Caller.setting, keys))) as host:
        _batch_seconds(Caller(host, keys[1], game))  # the workers are up
        for number, (name, nuisance) in enumerate(NUISANCES.items()):
            yield from _beside(host, game, number, name, nuisance)


def _beside(host: Host, game: Recording, number: int, name: str, nuisance: Nuisance) -> Iterator[Measure]:
    neighbour, growth = Caller(host, f"neighbour{number}", game), Growth(host.pid)
    quiet_table, table = (host.table(game, neighbour.header) for _ in range(2))
    quiet = _median_move(host, quiet_table.moves[:MOVES], growth)
    with nuisance(Caller(host, f"nuisance{number}", game)):
        time.sleep(HEAD_START_SECONDS)
        disturbed = _median_move(host, table.moves[:MOVES], growth)
        opponent_seconds = median(_opponent_seconds(neighbour) for _ in range(5))
        batch_seconds = _batch_seconds(neighbour)
        growth.sample()
    yield Measure(f"{name}: another's median move", disturbed / quiet, "× undisturbed", 2)
    yield Measure("  the process that grew most", growth.most_bytes / 1e6, "MB", 200)
    yield Measure("  another's batch of two games", batch_seconds, "s", 15)
    yield Measure("  another's new game, until its bot has moved", opponent_seconds, "s", 0.5)


def _median_move(host: Host, moves: list[Request], growth: Growth) -> float:
    seconds = []
    with closing(Connection(host.port)) as connection:
        for move in moves:
            seconds.append(connection.timed(move))
            growth.sample()
            time.sleep(THINKING_SECONDS)
    return median(seconds)


def _opponent_seconds(caller: Caller) -> float:
    started = time.monotonic()
    game = caller.ask("POST", "/v1/games", 201, {"players": ["Ann", "Bob"], "bots": {"Ann": "greedy"}})
    caller.ask("GET", f"/v1/games/{game['id']}?after=0&wait={GIVE_UP_SECONDS}", 200)
    return time.monotonic() - started


def _batch_seconds(caller: Caller) -> float:
    started = time.monotonic()
    batch = caller.ask("POST", "/v1/batches", 202, SMALL_BATCH)
    while batch["status"] != "done" and time.monotonic() - started < GIVE_UP_SECONDS:
        batch = caller.ask("GET", f"/v1/batches/{batch['id']}?wait=1", 200)
    return time.monotonic() - started
