"""1860 for Python programs: bots, batches, game files, the board and the HTTP client."""
