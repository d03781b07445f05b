"""`Idempotency-Key`: for 24 hours, a repeated creation gives what the first one made."""

from dataclasses import dataclass

from wight_service.errors import Refusal
from wight_service.store.keys import Key
from wight_service.store.server.database import Database

KEPT_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Idempotency:
    """`id` is a digest of the caller and their key, and `request` is a digest of what they asked for."""

    id: str
    request: str

    def recall(self, database: Database, other_id: str) -> str | None:
        """The id of what this key made in the partition of `other_id`. Raises Refusal if the request differs."""
        stored = database.client.get(database.partition(other_id).name(Key.idempotency, self.id))
        if stored is None:
            return None
        made, request = stored.decode().split()
        if request != self.request:
            raise Refusal("idempotency_key_reused", "That Idempotency-Key was used for a different request.")
        return str(made)


# What the scripts are given for a request that has no Idempotency-Key.
NO_KEY = Idempotency("", "")
