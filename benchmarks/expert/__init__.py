"""The expert's strength, its time for a move, and the quality of its forecasts."""

from collections.abc import Iterator
from statistics import fmean

from benchmarks.expert import calibration, ladder
from benchmarks.harness import Measure
from wight.bots.expert import STEPS

LADDER_GAMES = 200
FORECAST_GAMES = 600
WANDERING_GAMES = 240


def measure() -> Iterator[Measure]:
    for rung in ladder.RUNGS:
        yield from ladder.summary(rung, [ladder.play(rung, index) for index in range(LADDER_GAMES)])
    yield from calibration.summary([calibration.forecasts(index) for index in range(FORECAST_GAMES)])
    for steps in (0, STEPS):
        curves = (calibration.own_curve(index, steps) for index in range(WANDERING_GAMES))
        unit = f"in {WANDERING_GAMES} games of its own"
        yield Measure(f"wandering, with {steps:,} steps", fmean(map(calibration.wandering, curves)), unit, 1.5)
