"""1860 for Python programs: the game, bots, batches, game files, the board and the HTTP client."""

from importlib import import_module
from typing import TYPE_CHECKING

from wight import types
from wight.batches import Batch, CannotResume, Summary, play_batch, play_game, simulate
from wight.board import board_png, board_svg, components
from wight.bots import Bot, ExpertBot, GreedyBot, PlannerBot, RandomBot, UnknownBot, installed_bots, load_bot
from wight.bots.expert import chances, expected_shares
from wight.files import GameFile, GameFileError, load_game, read_game, write_game
from wight.languages import LANGUAGES
from wight.languages.describing import describe
from wight.reports import BadResults, findings, read_results, report
from wight.reviews import advise, review, review_svg
from wight.reviews.rounds import statistics
from wight.reviews.runs import analyse
from wight.starts import start_game
from wight.tournaments import Standings, match, tournament
from wight_engine import (
    DEFAULT_BUDGET,
    MAX_NAME_LENGTH,
    OPTIONS,
    REFUSALS,
    REVISION,
    Game,
    IllegalCommand,
    InvalidSetup,
    UnknownRevision,
    build_info,
    canonical_command,
)

if TYPE_CHECKING:
    from wight import env as env
    from wight import openspiel as openspiel
    from wight.client import ApiError, Client, JobFailed, Mirror, Unreachable
else:  # A type checker that saw `__getattr__` would accept any misspelt name.

    def __getattr__(name: str) -> object:
        """These are loaded when first used: two need an extra, and httpx is slower to import than all the rest."""
        if name in ("env", "openspiel"):
            return import_module(f"wight.{name}")
        if name not in __all__:
            raise AttributeError(f"module 'wight' has no attribute {name!r}")
        return getattr(import_module("wight.client"), name)


Game.draw_with(board_svg)

__all__ = [
    "DEFAULT_BUDGET",
    "LANGUAGES",
    "MAX_NAME_LENGTH",
    "OPTIONS",
    "REFUSALS",
    "REVISION",
    "ApiError",
    "BadResults",
    "Batch",
    "Bot",
    "CannotResume",
    "Client",
    "ExpertBot",
    "Game",
    "GameFile",
    "GameFileError",
    "GreedyBot",
    "IllegalCommand",
    "InvalidSetup",
    "JobFailed",
    "Mirror",
    "PlannerBot",
    "RandomBot",
    "Standings",
    "Summary",
    "UnknownBot",
    "UnknownRevision",
    "Unreachable",
    "advise",
    "analyse",
    "board_png",
    "board_svg",
    "build_info",
    "canonical_command",
    "chances",
    "components",
    "describe",
    "expected_shares",
    "findings",
    "installed_bots",
    "load_bot",
    "load_game",
    "match",
    "play_batch",
    "play_game",
    "read_game",
    "read_results",
    "report",
    "review",
    "review_svg",
    "simulate",
    "start_game",
    "statistics",
    "tournament",
    "types",
    "write_game",
]
