"""Games as files: our own format, recordings, and the export format of 18xx.games."""

from wight.files.errors import FILE_ERRORS, GameFileError
from wight.files.formats import FORMATS, load_game, read_game, write_game
from wight.files.game_file import GameFile, OnCommand
from wight.files.limits import MAX_ACTIONS, MAX_FILE_BYTES, MAX_UNPACKED_BYTES

__all__ = [
    "FILE_ERRORS",
    "FORMATS",
    "MAX_ACTIONS",
    "MAX_FILE_BYTES",
    "MAX_UNPACKED_BYTES",
    "GameFile",
    "GameFileError",
    "OnCommand",
    "load_game",
    "read_game",
    "write_game",
]
