"""The secrets that let someone act as a game's host or for one of its seats. Only their hashes are kept."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

# A repeated creation adds tokens, since the client may yet receive the earlier answer.
TOKENS_KEPT = 8


@dataclass(frozen=True, slots=True)
class Tokens:
    """A game's tokens, with those of the seats by player. They are shown once."""

    host: str
    seats: dict[str, str]


def new_token() -> str:
    # The prefix lets scanners know a leaked token, and keeps it from starting with the dash of a flag.
    return f"wt_{secrets.token_urlsafe(24)}"


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="backslashreplace")).hexdigest()


def with_token(hashes: Sequence[str], token: str | None) -> Sequence[str]:
    """The hashes with that of one more token. The oldest goes if there are too many."""
    if token is None or hash_of(token) in hashes:
        return hashes
    return [*hashes, hash_of(token)][-TOKENS_KEPT:]
