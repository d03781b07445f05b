"""A game as a whole: finding it, every write to it, and its fold."""
