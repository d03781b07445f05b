"""The move as a hosted service meets it: in another game than the last, uncached, and with a fold to itself.

This code and release 1.1.0 each get a deployment, the same games and the same moves, and take turns.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack

from benchmarks import release
from benchmarks.harness import Measure
from benchmarks.scattered.club import Club
from benchmarks.scattered.deployment import deployed
from wight_cli.launcher.http import allow_open_files

GAMES = 2_000
# Moves in one turn of one deployment. Fewer games than this would stay in the caches.
TURN = 400
PRIMARIES = 3


def measure(games: int = GAMES) -> Iterator[Measure]:
    allow_open_files(4 * games)
    yield from beside_the_release(games)
    yield from on_a_cluster()


def beside_the_release(games: int) -> Iterator[Measure]:
    with deployed() as ours, deployed(release.released()) as theirs:
        clubs = Club(ours, games), Club(theirs, games)
        yield from _compared("A command and its fold", *cpu_ms(clubs))
        with ExitStack() as stack:
            for club in clubs:
                stack.enter_context(club.followed())
            yield from _compared("A move, with rates and two long polls", *cpu_ms(clubs))


def on_a_cluster() -> Iterator[Measure]:
    with deployed(primaries=PRIMARIES) as cluster, (club := Club(cluster, TURN)).followed():
        [used] = cpu_ms([club])
    stores = {role: ms for role, ms in sorted(used.items()) if role.startswith("store")}
    yield Measure(f"That move on a Cluster of {PRIMARIES} primaries", sum(used.values()), "ms of CPU")
    yield from (Measure(f"  {role}", ms, "ms") for role, ms in stores.items())
    yield Measure("  the busiest primary", 100 * max(stores.values()) / sum(stores.values()), "% of the store's", 45)


def cpu_ms(clubs: Sequence[Club]) -> list[dict[str, float]]:
    """For each club, by role: the CPU time for a move, over one move in every game. One turn before that warms up."""
    games, totals = len(clubs[0].tables), [Counter[str]() for _ in clubs]
    for club in clubs:
        club.move_in(club.tables[-TURN:])
    for first in range(0, games, TURN):
        for club, total in zip(clubs, totals, strict=True):
            total.subtract(club.deployment.cpu_ms())
            club.move_in(club.tables[first : first + TURN])
            total.update(club.deployment.cpu_ms())
    return [{role: ms / games for role, ms in total.items()} for total in totals]


def _compared(name: str, ours: dict[str, float], theirs: dict[str, float]) -> Iterator[Measure]:
    for whose, used in ((name, ours), (f"  in {release.COMMIT}", theirs)):
        yield Measure(whose, sum(used.values()), "ms of CPU")
        yield from (Measure(f"    {role}", used[role], "ms") for role in ("API", "store", "worker", "broker"))
    yield Measure("  all processes", sum(ours.values()) / sum(theirs.values()), f"× {release.COMMIT}", 0.65)
    yield Measure("  the store alone", ours["store"] / theirs["store"], f"× {release.COMMIT}", 0.5)
