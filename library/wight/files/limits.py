"""How large a file may be. A long game has about 1,200 commands, and its recording takes under 4 MB."""

from wight.files.errors import GameFileError

MAX_FILE_BYTES = 8 * 2**20
MAX_UNPACKED_BYTES = 16 * 2**20
MAX_ACTIONS = 20_000
MAX_CONTAINERS = 1_000_000


def check_actions(count: int, limit: int) -> None:
    if count > limit:
        raise GameFileError("too_many_actions", f"The file has more than the {limit:,} actions allowed.")


def check_containers(text: str) -> None:
    """Parsed, a file of nothing but `[],` would take thirty times its size in memory."""
    if text.count("[") + text.count("{") > MAX_CONTAINERS:
        message = f"The file has more than the {MAX_CONTAINERS:,} lists and objects allowed."
        raise GameFileError("file_too_large", message)


def check_size(size: int, limit: int, verb: str = "is") -> None:
    if size > limit:
        raise GameFileError("file_too_large", f"The file {verb} more than the {limit // 2**20} MB allowed.")
