"""How many games an API key or an address keeps, archived ones included.

A key's are counted in the listing. A game without a key is a member of `makers`, scored by its maker's address.
"""

from collections.abc import Sequence
from typing import get_args

from wight.types import GameStatus
from wight_service.store.keys import Key, Partition, digest
from wight_service.store.server.connection import node_of
from wight_service.store.server.database import Database
from wight_service.store.server.outages import REDIS_ERRORS

# Ids spread evenly, so a partition with less than an eighth of its share of a cap shows that the cap is far off.
FAR_OFF = 8


def maker_of(address: str) -> int:
    """Only 24 bits, so that the store cannot give the address away."""
    return int(digest("maker", address)[:6], 16)


def has_at_least(database: Database, most: int, whose: str | int, near_id: str) -> bool:
    """`whose` is a key's name or a `maker_of`. Most callers are cleared by the partition of `near_id` alone."""
    near = database.partition(near_id)
    if _count(database, [near], whose) < most // (FAR_OFF * len(database.partitions)):
        return False
    try:
        return _count(database, database.partitions, whose) >= most
    except REDIS_ERRORS:
        if node_of(database.client, near.key()):  # one failed node of a Cluster must not block games on the others
            return False
        raise


def _count(database: Database, partitions: Sequence[Partition], whose: str | int) -> int:
    counts = database.client.pipeline(transaction=False)
    for partition in partitions:
        if isinstance(whose, int):
            counts.zcount(partition.name(Key.makers), whose, whose)
        else:
            for status in get_args(GameStatus):
                counts.zlexcount(partition.name(Key.listing), f"[{whose}|{status}|", f"[{whose}|{status}|~")
    return sum(counts.execute())
