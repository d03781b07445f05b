"""Batches: many reproducible games between bots."""

from wight.batches.batch import MAX_COMMANDS, Batch
from wight.batches.play import error_line, play_game
from wight.batches.results import CannotResume, Results
from wight.batches.simulation import play_batch, simulate
from wight.batches.summary import Summary

__all__ = [
    "MAX_COMMANDS",
    "Batch",
    "CannotResume",
    "Results",
    "Summary",
    "error_line",
    "play_batch",
    "play_game",
    "simulate",
]
