"""What would be lost if a new backup replaced an earlier one."""

from collections import Counter
from contextlib import suppress
from typing import IO

from wight_engine.types import Json
from wight_service.admin.backup import CannotRestore, read_lines
from wight_service.admin.backup_games import log_length
from wight_service.model.stamps import now_ms

# People delete things, so a backup may lack a few: this many, or a tenth, but never more than half.
FEW = 2

# By kind and id: the length of a game's log, and 0 for anything else.
Contents = dict[tuple[str, str], int]


def losses(earlier: IO[bytes], later: IO[bytes]) -> str | None:
    """What the later backup lacks, in words, if that is more than deleting a few things explains."""
    had, has = _contents(earlier), _contents(later)
    if shortened := sum(has.get(thing, length) < length for thing, length in had.items()):
        return f"moves of {shortened:,} games" if shortened > 1 else "moves of a game"  # a log only ever grows
    totals, missing = Counter(kind for kind, _ in had), Counter(kind for kind, _ in had.keys() - has.keys())
    if _is_much(missing["game"], totals["game"]):
        return f"{missing['game']:,} of the {totals['game']:,} games"
    if _is_much(missing.total(), totals.total()):
        return f"{missing.total():,} of the {totals.total():,} games, people, rated results, webhooks and batches"
    return None


def _is_much(missing: int, total: int) -> bool:
    return missing > min(max(FEW, total / 10), total / 2)


def _contents(file: IO[bytes]) -> Contents:
    """As far as it can be read, and without what expires by itself."""
    contents: Contents = {}

    def note(line: Json) -> None:
        has_expired = line["kind"] == "batch" and int(line["fields"]["expires_at"]) < now_ms()
        if line["kind"] != "lobby" and not has_expired:
            contents[line["kind"], line["id"]] = log_length(line)

    with suppress(CannotRestore):
        for _ in read_lines(file, note):
            pass
    return contents
