"""The index of games, and their summaries."""
