"""`Idempotency-Key`: for 24 hours, a repeated creation gives what the first one made."""

import re
from dataclasses import dataclass
from itertools import pairwise

from wight_engine.wording import say
from wight_service.errors import Refusal
from wight_service.store.keys import Key
from wight_service.store.server.database import Database

KEPT_SECONDS = 24 * 3600
WORDS = re.compile(r"(?<![0-9A-Za-z])(?:(?:[a-z]{3,15})?(?:[A-Z][a-z]{2,15})*|[A-Z]{3,15})(?![A-Za-z])")
# A time in nanoseconds has 19 digits.
FEWEST_CHARACTERS, FEWEST_DIGITS, FEWEST_STEPS = 10, 20, 6


def looks_random(key: str) -> bool:
    """False for words, counters, times, repeats and runs such as `abcdef`: what two callers could both think of."""
    rest = re.sub("[^0-9A-Za-z]", "", WORDS.sub("", key))
    is_number = re.fullmatch("[0-9]*T?[0-9]*Z?", rest)
    steps = {ord(second) - ord(first) for first, second in pairwise(rest)}
    return len(rest) >= (FEWEST_DIGITS if is_number else FEWEST_CHARACTERS) and len(steps) >= FEWEST_STEPS


@dataclass(frozen=True)
class Idempotency:
    """`id` is a digest of the caller and their key, and `request` is a digest of what they asked for.

    `is_guessable` says that a stranger could have sent the same, and must not be given what it made.
    """

    id: str
    request: str
    is_guessable: bool = False

    def recall(self, database: Database, other_id: str) -> str | None:
        """The id of what this key made in the partition of `other_id`. Raises Refusal."""
        stored = database.client.get(database.partition(other_id).name(Key.idempotency, self.id))
        if stored is None:
            return None
        if self.is_guessable:
            message = say("That Idempotency-Key has been used, and could be guessed. Use a random one, such as a UUID.")
            raise Refusal("idempotency_key_reused", message)
        made, request = stored.decode().split()
        if request != self.request:
            raise Refusal("idempotency_key_reused", say("That Idempotency-Key was used for a different request."))
        return str(made)


# What the scripts are given for a request that has no Idempotency-Key.
NO_KEY = Idempotency("", "")
