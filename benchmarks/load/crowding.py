"""Whether waiting clients or stored games slow a command: one service gets them, and its twin does not."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import cycle
from statistics import median

from benchmarks.harness import Measure
from benchmarks.load.host import Host
from benchmarks.load.wire import Connection, rate, request
from benchmarks.workload import Recording
from wight_cli.launcher.http import allow_open_files

FEW_GAMES, MANY_GAMES = 1_000, 10_000
STORED_MOVES = 20
WAITERS = 2_000


def measure(crowded: Host, control: Host, games: Sequence[Recording]) -> Iterator[Measure]:
    for host in (control, crowded):
        seed = host.table(games[0])
        rate(host.port, [seed.moves[:STORED_MOVES]])
        host.fill(seed, STORED_MOVES, FEW_GAMES)
        host.await_folds()

    watched = crowded.game_ids()
    allow_open_files(2 * WAITERS)
    with ExitStack() as stack:
        waiters = [stack.enter_context(closing(Connection(crowded.port))) for _ in range(WAITERS)]
        for waiter, game_id in zip(waiters, cycle(watched)):
            waiter.send(request("GET", f"/v1/games/{game_id}?after={STORED_MOVES}&wait=30", 200))
        crowded.await_metric("wight_waiting_clients", WAITERS)
        ratio = slowdown(crowded, control, games)
        if crowded.metric("wight_waiting_clients") < WAITERS:
            raise RuntimeError("The long polls ran out before the games did.")
        yield Measure(f"The median command, {WAITERS:,} clients waiting", ratio, "× none waiting", 1.3)

    crowded.fill(seed, STORED_MOVES, MANY_GAMES - FEW_GAMES)
    crowded.await_folds()
    crowded.await_metric("wight_waiting_clients", 0)
    ratio = slowdown(crowded, control, games)
    yield Measure(f"The median command, {MANY_GAMES:,} games stored", ratio, f"× {FEW_GAMES:,} games", 1.3)


def slowdown(crowded: Host, control: Host, games: Sequence[Recording], *headers: str) -> float:
    """One client plays the same games on both, a move here and a move there."""
    here_seconds, there_seconds = [], []
    with closing(Connection(crowded.port)) as here, closing(Connection(control.port)) as there:
        for game in games[:2]:
            for one, other in zip(
                crowded.table(game, *headers).moves, control.table(game, *headers).moves, strict=True
            ):
                here_seconds.append(here.timed(one))
                there_seconds.append(there.timed(other))
    return median(here_seconds) / median(there_seconds)
