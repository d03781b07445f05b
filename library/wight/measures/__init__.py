"""Measures: what a batch notes about each finished game, beyond its scores."""

from wight.measures.built_in import BUILT_IN
from wight.measures.measure import Measure, MeasureFunction, load_measures

__all__ = ["BUILT_IN", "Measure", "MeasureFunction", "load_measures"]
