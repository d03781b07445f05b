"""Rated games in the order of their counting, and the ratings and the ladder that follow from them."""
