"""Commands and polls beside the baseline, early moves beside late ones, and what a finished game weighs."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import cycle, islice
from statistics import median

from benchmarks.harness import Measure
from benchmarks.load.baseline import STREAM
from benchmarks.load.host import CLIENTS, Host, Table, baseline
from benchmarks.load.wire import Connection, Request, rate, request
from benchmarks.workload import Recording

ROUNDS = 5
REQUESTS = 500
EARLY, LATE, AROUND = 10, 600, 5
FORKS = 60


def measure(host: Host, games: Sequence[Recording]) -> Iterator[Measure]:
    append = request("POST", "/append", 201, {"version": 12, "command": games[0].commands[12]})
    appends, commands, polls, redis_seconds = [], [], [], []
    with baseline(host) as port:
        rate(port, [[append] * 50] * CLIENTS)
        for _ in range(ROUNDS):
            tables = [host.table(game) for game in islice(cycle(games), CLIENTS)]
            before = _redis_seconds(host)
            commands.append(rate(host.port, [table.moves for table in tables]))
            host.await_folds()  # or they would slow the baseline
            redis_seconds.append((_redis_seconds(host) - before) / sum(len(table.moves) for table in tables))
            appends.append(rate(port, [[append] * REQUESTS] * CLIENTS))
            polls.append(rate(host.port, [[_poll(host, table)] * REQUESTS for table in tables]))
    host.redis.delete(STREAM)

    yield Measure("Baseline: one Lua append", median(appends), "requests/s")
    yield Measure("Accepted commands, workers running", median(commands), "requests/s")
    yield Measure("  beside the baseline", _ratio(commands, appends), "× baseline", 0.5, "at least")
    yield Measure("Polls answered 304", median(polls), "requests/s")
    yield Measure("  beside the baseline", _ratio(polls, appends), "× baseline", 1.0, "at least")
    yield Measure("Redis's CPU time for a command and its fold", median(redis_seconds) * 1e6, "µs")
    yield Measure("The largest finished game in Redis", max(_weight(host, each) for each in tables) / 1000, "kB", 300)
    all_games = host.redis.info("memory")["used_memory"] / (ROUNDS * CLIENTS)
    yield Measure("All that Redis holds, for each finished game", all_games / 1000, "kB", 300)
    yield from _early_and_late(host, list(zip(tables, games, strict=False)))


def _ratio(rates: Sequence[float], baselines: Sequence[float]) -> float:
    return median(one / other for one, other in zip(rates, baselines, strict=True))


def _redis_seconds(host: Host) -> float:
    used = host.redis.info("cpu")
    return float(used["used_cpu_sys"] + used["used_cpu_user"])


def _poll(host: Host, table: Table) -> Request:
    with closing(Connection(host.port)) as connection:
        connection.timed(request("GET", f"/v1/games/{table.id}", 200))
        [tag] = re.findall(r"(?i)\r\nETag: ([^\r]+)", connection.head.decode())
    return request("GET", f"/v1/games/{table.id}", 304, None, f"If-None-Match: {tag}")


def _weight(host: Host, table: Table) -> int:
    return sum(host.redis.memory_usage(key, samples=0) for key in host.redis.keys(f"*{table.id}*"))


def _early_and_late(host: Host, finished: Sequence[tuple[Table, Recording]]) -> Iterator[Measure]:
    """One client makes the moves around each of the two, in forks of the finished games."""
    long_enough = [(table, game) for table, game in finished if len(game.commands) > LATE + AROUND]
    pairs = [
        {move: host.fork(table, game, move - AROUND) for move in (EARLY, LATE)}
        for table, game in islice(cycle(long_enough), FORKS)
    ]
    host.await_folds()
    seconds: dict[int, list[float]] = {EARLY: [], LATE: []}
    with closing(Connection(host.port)) as connection:
        for pair in pairs:
            for offset in range(-AROUND, AROUND):
                for move, table in pair.items():
                    seconds[move].append(connection.timed(table.moves[move + offset]))
    early, late = median(seconds[EARLY]), median(seconds[LATE])
    yield Measure(f"A command at move {EARLY}", early * 1000, "ms")
    yield Measure(f"A command at move {LATE}", late / early, f"× move {EARLY}", 1.2)
