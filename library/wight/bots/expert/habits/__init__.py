"""Rules of thumb that choose a move of the sketch in about a microsecond. Self-play has tuned their numbers."""
