"""Finding every game or batch in the store."""

from wight_service.store.database import Database


def stored_ids(database: Database, *kinds: str) -> list[str]:
    """The ids in the keys of these kinds, each once. It finds every key that exists for as long as the scan runs."""
    keys = (key for kind in kinds for key in database.client.scan_iter(f"wight:{{*}}:{kind}:*", count=1000))
    return sorted({key.decode().rpartition(":")[2] for key in keys})
