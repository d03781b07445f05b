"""The expert's strength, its time for a move, and the quality of its forecasts."""

from collections.abc import Iterator
from statistics import fmean

from benchmarks.expert import calibration, ladder
from benchmarks.harness import Measure

LADDER_GAMES = 200
FORECAST_GAMES = 600
WANDERING_GAMES = 120


def measure() -> Iterator[Measure]:
    for rung in ladder.RUNGS:
        yield from ladder.summary(rung, [ladder.play(rung, index) for index in range(LADDER_GAMES)])
    yield from calibration.summary([calibration.forecasts(index) for index in range(FORECAST_GAMES)])
    wandering = fmean(calibration.wandering(calibration.own_curve(index)) for index in range(WANDERING_GAMES))
    yield Measure("wandering", wandering, f"in {WANDERING_GAMES} games of its own", 1.5)
