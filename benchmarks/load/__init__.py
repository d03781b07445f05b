"""Recorded games over HTTP, against a real `wight serve`: one API process, its workers, and an fsync for each write.

What is compared takes turns, and each figure is a median, so that a busy machine weighs on both sides alike.
"""

from collections.abc import Iterator

from benchmarks.harness import Measure


def measure() -> Iterator[Measure]:
    # Not at the top: the baseline's process imports this package too, and must load nothing before gevent.
    from benchmarks.load import crowding, throughput
    from benchmarks.load.host import hosted
    from benchmarks.workload import played_out

    games = played_out()
    with hosted() as host:
        yield from throughput.measure(host, games)
    with hosted() as crowded, hosted() as control:
        yield from crowding.measure(crowded, control, games)
