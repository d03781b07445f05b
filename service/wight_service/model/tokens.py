"""The secrets that let someone act as a person, a game's host or one of its seats. Only their hashes are kept."""

import hashlib
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

# A repeated creation adds tokens, since the client may yet receive the earlier answer.
TOKENS_KEPT = 8
PERSONAL = re.compile("wp_([0-9a-f]{32})_")


@dataclass(frozen=True, slots=True)
class Tokens:
    """A game's tokens, with those of the seats by player. They are shown once."""

    host: str
    seats: dict[str, str]


def new_token() -> str:
    # The prefix lets scanners know a leaked token, and keeps it from starting with the dash of a flag.
    return f"wt_{secrets.token_urlsafe(24)}"


def new_personal_token(person_id: str) -> str:
    """It names its person, so that one read can check it."""
    return f"wp_{person_id}_{secrets.token_urlsafe(24)}"


def new_code(person_id: str) -> str:
    """For a sign-in link or for recovery. It is in groups of hexadecimal digits, so that it can be written down."""
    return bytes.fromhex(person_id + secrets.token_hex(12)).hex("-", 4)


def read_code(typed: str) -> tuple[str | None, str]:
    """The id of the person whose code this claims to be, and its digits alone."""
    digits = re.sub(r"[\W_]", "", typed.lower())
    return (digits[:32] if re.fullmatch("[0-9a-f]{56}", digits) else None), digits


def person_named_by(token: str | None) -> str | None:
    """The id of the person whose token this claims to be."""
    found = PERSONAL.match(token or "")
    return found[1] if found else None


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="backslashreplace")).hexdigest()


def with_token(hashes: Sequence[str], token: str | None) -> Sequence[str]:
    """The hashes with that of one more token. The oldest goes if there are too many."""
    if token is None or hash_of(token) in hashes:
        return hashes
    return [*hashes, hash_of(token)][-TOKENS_KEPT:]
