"""Tournaments: any number of bots, a few to a table, and their ratings."""

from wight.tournaments.standings import Standings
from wight.tournaments.tournament import tournament

__all__ = ["Standings", "tournament"]
