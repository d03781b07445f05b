"""Pending work: what the workers owe, its locks, the sweep and the broker."""
