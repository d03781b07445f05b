"""The expert's strength, its time for a move, and the quality of its forecasts."""

from collections.abc import Iterator

from benchmarks.expert.calibration import calibration
from benchmarks.expert.ladder import RUNGS, rung
from benchmarks.harness import Measure


def measure() -> Iterator[Measure]:
    for name in RUNGS:
        yield from rung(name)
    yield from calibration()
