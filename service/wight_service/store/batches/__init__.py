"""Batches of games, and their results."""
