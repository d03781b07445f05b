"""The expert's strength, its time for a move, and the quality of its forecasts."""

from collections.abc import Iterator

from benchmarks.expert import calibration, ladder
from benchmarks.harness import Measure

LADDER_GAMES = 100
FORECAST_GAMES = 1_000


def measure() -> Iterator[Measure]:
    for rung in ladder.RUNGS:
        yield from ladder.summary(rung, [ladder.play(rung, index) for index in range(LADDER_GAMES)])
    yield from calibration.summary([calibration.forecasts(index) for index in range(FORECAST_GAMES)])
