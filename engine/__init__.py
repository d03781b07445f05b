"""The rules of 1860: Railways on the Isle of Wight, a game by Mike Hutton.

The names in `__all__` are public; all else is internal. The engine has no I/O, clock or randomness.
"""

from engine.catalogue import components
from engine.errors import REFUSALS, IllegalCommand, InvalidSetup, UnknownRevision
from engine.game import Game
from engine.options import OPTIONS, REVISION
from engine.search.budget import DEFAULT_BUDGET
from engine.setup import MAX_NAME_LENGTH

__all__ = [
    "DEFAULT_BUDGET",
    "MAX_NAME_LENGTH",
    "OPTIONS",
    "REFUSALS",
    "REVISION",
    "Game",
    "IllegalCommand",
    "InvalidSetup",
    "UnknownRevision",
    "components",
]
