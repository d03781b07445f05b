"""`Idempotency-Key`: for 24 hours, a repeated creation gives what the first one made."""

from dataclasses import dataclass

from wight_service.errors import Refusal
from wight_service.store.database import Database
from wight_service.store.keys import Partition

KEPT_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Idempotency:
    """Digests of the caller with their key, and of the request."""

    id: str
    request: str

    def recall(self, database: Database, neighbour: str) -> str | None:
        """The id of what this key made in the partition of `neighbour`. Raises Refusal if the request differs."""
        stored = database.client.get(database.partition(neighbour).key("idempotency", self.id))
        if stored is None:
            return None
        made, request = stored.decode().split()
        if request != self.request:
            raise Refusal("idempotency_key_reused", "That Idempotency-Key was used for a different request.")
        return str(made)


def script_arguments(idempotency: Idempotency | None, partition: Partition) -> tuple[str, str, int]:
    """The key, the request's digest and the lifetime, as `claim_idempotency` in the scripts takes them."""
    if idempotency is None:
        return partition.key("idempotency", ""), "", 0
    return partition.key("idempotency", idempotency.id), idempotency.request, KEPT_SECONDS
