"""The fault run: recorded games, jobs and batches on real processes that are killed and paused meanwhile."""
