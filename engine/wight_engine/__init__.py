"""The rules of 1860: Railways on the Isle of Wight, a game by Mike Hutton.

The names in `__all__` are public; all else is internal. The engine has no I/O, clock or randomness.
"""

from wight_engine.builds import build_info
from wight_engine.commands import canonical_command
from wight_engine.errors import REFUSALS, IllegalCommand, InvalidSetup, UnknownRevision
from wight_engine.game import Game
from wight_engine.options import OPTIONS, REVISION
from wight_engine.rules.setup import MAX_NAME_LENGTH
from wight_engine.search.budget import DEFAULT_BUDGET
from wight_engine.views.box_contents import box_contents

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
    "box_contents",
    "build_info",
    "canonical_command",
]
