"""TypedDicts and Literals for commands, offers, events, views, runs, steps and codes. Values are plain JSON data."""

from wight_engine.types import *  # noqa: F403
from wight_engine.types import __all__ as __all__
