"""Lobbies, in which people gather for a game."""
