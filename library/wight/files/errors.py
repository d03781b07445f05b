"""Why a file cannot be read or written."""

import reprlib

from wight.types import FileErrorCode
from wight_engine.errors import Refused

FILE_ERRORS: dict[FileErrorCode, str] = {
    "unreadable_file": "The file is empty, cut off, damaged, not Unicode text or not JSON.",
    "file_too_large": "The file is past the limit of size, as it is or unpacked.",
    "too_many_actions": "The file is past the limit of actions.",
    "unsupported_format": "The file is JSON, but none of the known kinds of game file.",
    "wrong_title": "The file is of another game than 1860.",
    "invalid_file": "A part of the file is missing or has the wrong shape.",
    "illegal_action": "An action in the file breaks a rule.",
    "newer_format": "The file is in a later version of our format than this release knows.",
    "unknown_revision": "The game is under a later revision of the rules than this release knows.",
    "export_has_house_rules": "A game with house rules cannot be exported to 18xx.games.",
    "export_needs_site_rules": "Only a game with the option `site_rules` can be exported to 18xx.games.",
    "site_accident": "The game meets an accident of 18xx.games that wight does not copy.",
}

_brief = reprlib.Repr()
_brief.maxlevel, _brief.maxstring = 2, 50


class GameFileError(Refused, ValueError):
    """A file that cannot be used: `code` is one of `FILE_ERRORS`, and `message` is for a person."""


def unreadable(message: str) -> GameFileError:
    return GameFileError("unreadable_file", message)


def quoted(value: object) -> str:
    """A value from a file, made short and printable enough for a message."""
    return _brief.repr(value)
