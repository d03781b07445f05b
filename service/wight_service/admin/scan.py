"""Finding every game or batch in the store."""

from redis.exceptions import AskError

from wight_service.errors import Unavailable
from wight_service.store.server.connection import node_of
from wight_service.store.server.database import Database


def stored_ids(database: Database, *kinds: str) -> list[str]:
    """The ids in the keys of these kinds, each once. It finds every key that exists for as long as the scan runs.

    A Cluster is scanned node by node, which misses keys that move meanwhile. So then it raises Unavailable.
    """
    client = database.client
    nodes = {each: node_of(client, each.key()) for each in database.partitions} if node_of(client, "") else {}
    keys = (key for kind in kinds for key in client.scan_iter(f"wight:{{*}}:{kind}:*", count=1000))
    ids = sorted({key.decode().rpartition(":")[2] for key in keys})
    try:
        for partition, node in nodes.items():  # for a key that it lacks, a node says if the slot is leaving or has left
            client.get_redis_connection(node).exists(partition.key())
    except AskError as error:
        raise Unavailable("store_unavailable", "A slot is being moved. Run this again when that is done.") from error
    return ids
