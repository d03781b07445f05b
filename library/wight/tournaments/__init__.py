"""Tournaments: any number of bots, a few to a table, and their ratings. A match has two."""

from wight.tournaments.matches import match
from wight.tournaments.standings import Standings
from wight.tournaments.tournament import tournament

__all__ = ["Standings", "match", "tournament"]
