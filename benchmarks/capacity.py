"""What the operator's capacity plan rests on: the cost of a stored game. `scattered` has that of a move.

These are sizes and plain rates, with no target. Take them on the machines that are to be planned for.
"""

import io
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.harness import Measure
from benchmarks.load.host import Host, hosted
from benchmarks.load.wire import rate
from benchmarks.workload import Recording, played_out
from wight_cli.launcher.embedded import reach_store
from wight_service.admin.backup import back_up, restore
from wight_service.admin.verify import verify
from wight_service.service import Service
from wight_service.settings import Settings

GAMES = 400
VERIFIED = 40


def measure() -> Iterator[Measure]:
    longest = max(played_out(), key=lambda game: len(game.commands))
    yield Measure("The game that is stored", len(longest.commands), "commands")
    with hosted() as host:
        yield from _stored(host, longest)


def _stored(host: Host, game: Recording) -> Iterator[Measure]:
    """Forks of one finished game. Each copies its whole log, and is folded as any other game is."""
    table = host.table(game)
    rate(host.port, [table.moves])
    host.await_folds()
    before = host.redis.info("memory")["used_memory"]
    host.fill(table, len(table.moves), GAMES)
    host.await_folds()
    yield Measure("Its memory", (host.redis.info("memory")["used_memory"] - before) / GAMES / 1000, "kB")

    ids, service, backup = host.game_ids(), Service(Settings(redis_url=host.store_url)), io.BytesIO()
    yield Measure("Its share of the store's file, rewritten", rewrite(host.redis) / len(ids) / 1000, "kB")
    start = time.perf_counter()
    back_up(service, backup, print)
    yield Measure("Backing up", len(ids) / (time.perf_counter() - start), "games/s")
    yield Measure("Its share of a backup", backup.tell() / len(ids) / 1000, "kB")
    start = time.perf_counter()
    if any(verify(service, game_id) for game_id in ids[:VERIFIED]):
        raise RuntimeError("A stored game is not sound.")
    yield Measure("Verifying", VERIFIED / (time.perf_counter() - start), "games/s")
    yield from _restored(backup, len(ids))


def _restored(backup: io.BytesIO, games: int) -> Iterator[Measure]:
    with tempfile.TemporaryDirectory(prefix="wight-capacity-") as folder:
        with reach_store(Path(folder)) as url:
            service, start = Service(Settings(redis_url=url)), time.perf_counter()
            backup.seek(0)
            restore(service, backup)
            yield Measure("Restoring", games / (time.perf_counter() - start), "games/s")
            rewrite(service.database.client)
        start = time.perf_counter()
        with reach_store(Path(folder)):
            yield Measure("Starting the store", games / (time.perf_counter() - start), "games/s")


def rewrite(redis: Any) -> int:
    """Has the server rewrite its file, and gives the new size."""
    _await_rewrite(redis)
    redis.bgrewriteaof()
    return _await_rewrite(redis)


def _await_rewrite(redis: Any) -> int:
    while (info := redis.info("persistence"))["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]:
        time.sleep(0.1)
    return int(info["aof_current_size"])
