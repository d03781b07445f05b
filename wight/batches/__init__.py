"""Batches: many reproducible games between bots."""

from wight.batches.batch import Batch
from wight.batches.play import play_game
from wight.batches.summary import Summary

__all__ = ["Batch", "Summary", "play_game"]
