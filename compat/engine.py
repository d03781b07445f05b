"""The released name `engine`. New programs import `wight`, which has all of these."""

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
    components,
)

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
