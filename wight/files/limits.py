"""How large a file may be. The longest games have about 2,000 commands, and recordings of 4 MB."""

from wight.files.errors import GameFileError

MAX_FILE_BYTES = 8 * 2**20
MAX_UNPACKED_BYTES = 16 * 2**20
MAX_ACTIONS = 20_000


def check_actions(count: int, limit: int) -> None:
    if count > limit:
        raise GameFileError("too_many_actions", f"The file has more than the {limit:,} actions allowed.")


def check_size(size: int, limit: int, verb: str = "is") -> None:
    if size > limit:
        raise GameFileError("file_too_large", f"The file {verb} more than the {limit // 2**20} MB allowed.")
