"""The formats in which a game can be written, and the `code` of a `GameFileError`."""

from typing import Literal

FileFormat = Literal["wight", "18xx"]
FileErrorCode = Literal[
    "unreadable_file", "file_too_large", "too_many_actions", "unsupported_format", "wrong_title", "invalid_file",
    "illegal_action", "newer_format", "unknown_revision", "export_needs_site_rules",
    "export_has_house_rules", "site_accident",
]  # fmt: skip
