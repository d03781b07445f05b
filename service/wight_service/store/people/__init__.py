"""People, and their lists of games."""
