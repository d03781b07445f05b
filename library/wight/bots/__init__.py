"""Bots: what one is, the four that come with wight, and how others are found."""

from wight.bots.bot import Bot
from wight.bots.expert import ExpertBot
from wight.bots.greedy import GreedyBot
from wight.bots.planner import PlannerBot
from wight.bots.random_bot import RandomBot
from wight.bots.registry import UnknownBot, installed_bots, load_bot

__all__ = ["Bot", "ExpertBot", "GreedyBot", "PlannerBot", "RandomBot", "UnknownBot", "installed_bots", "load_bot"]
