"""Ids, and the names of the keys. docs/storage.md says what each key holds."""

import hashlib
import secrets
from dataclasses import dataclass

META = "wight:meta"
ID_LENGTH = 32
ID_PATTERN = f"[0-9a-f]{{{ID_LENGTH}}}"
# The first digits of an id choose its partition, so ids that share them can meet in one script.
HOME_DIGITS = 4


def digest(*parts: object) -> str:
    """An id that depends on the parts alone. It also keeps users' text out of keys."""
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="backslashreplace")).hexdigest()[:ID_LENGTH]


def new_id() -> str:
    return secrets.token_hex(ID_LENGTH // 2)


def beside(neighbour: str, own: str) -> str:
    """The id `own`, moved into the partition of `neighbour`."""
    return neighbour[:HOME_DIGITS] + own[HOME_DIGITS:]


def new_stamp() -> str:
    return secrets.token_hex(6)


def channel(any_id: str) -> str:
    """Where a change to a game, job or batch is announced."""
    return f"wight:changed:{any_id}"


@dataclass(frozen=True, slots=True)
class Partition:
    """The keys that share one hash tag, and so one slot of a Cluster."""

    number: int

    def key(self, *parts: str) -> str:
        return f"wight:{{{self.number}}}:{':'.join(parts)}"

    def game(self, game_id: str) -> tuple[str, str]:
        """A game's truth: its log and its record."""
        return self.key("log", game_id), self.key("game", game_id)

    def snapshots(self, game_id: str) -> str:
        return self.key("snapshots", game_id)

    def jobs(self, game_id: str) -> tuple[str, str]:
        """All of a game's jobs, and those still open."""
        return self.key("jobs", game_id), self.key("open-jobs", game_id)

    def flags(self, queue: str) -> tuple[str, str]:
        """A queue's flags, and the attempts at them."""
        return self.key("flags", queue), self.key("attempts", queue)

    def listing(self) -> tuple[str, str, str, str]:
        return self.key("listing"), self.key("summaries"), self.key("facets"), self.key("touched")
