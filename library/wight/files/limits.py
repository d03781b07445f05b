"""How large a file may be. A long game has about 1,200 commands, and its recording takes under 4 MB."""

from wight.files.errors import GameFileError
from wight_engine.wording import say

MAX_FILE_BYTES = 8 * 2**20
MAX_UNPACKED_BYTES = 16 * 2**20
MAX_ACTIONS = 20_000
MAX_CONTAINERS = 1_000_000
MAX_PARSED_BYTES = 96 * 2**20
# About what each sign of JSON comes to in memory: a list, an object, half a string, and one more item.
PARSED_BYTES = {b"[": 72, b"{": 184, b'"': 32, b",": 28}


def check_actions(count: int, limit: int) -> None:
    if count > limit:
        raise GameFileError("too_many_actions", say("The file has more than the {most:,} actions allowed.", most=limit))


def check_containers(count: int) -> None:
    if count > MAX_CONTAINERS:
        message = say("The file has more than the {most:,} lists and objects allowed.", most=MAX_CONTAINERS)
        raise GameFileError("file_too_large", message)


def parsed_bytes(data: bytes) -> int:
    """Parsed, a file of nothing but `[],` or `"ab",` takes up to thirty times its size in memory."""
    return sum(data.count(sign) * size for sign, size in PARSED_BYTES.items())


def fits_in_memory(data: bytes) -> bool:
    return parsed_bytes(data) <= MAX_PARSED_BYTES


def too_many_values() -> GameFileError:
    most = MAX_PARSED_BYTES // 2**20
    message = say("The file has too many values. They would take more than the {most} MB allowed.", most=most)
    return GameFileError("file_too_large", message)


def check_size(size: int, limit: int, is_unpacked: bool = False) -> None:
    if size > limit:
        most = limit // 2**20
        if is_unpacked:
            raise GameFileError(
                "file_too_large", say("The file unpacks to more than the {most} MB allowed.", most=most)
            )
        raise GameFileError("file_too_large", say("The file is more than the {most} MB allowed.", most=most))
