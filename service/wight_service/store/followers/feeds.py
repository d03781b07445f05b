"""Reading a follower's feed. It has a part in each partition, which the scripts that write games add to.

A cursor holds the place of the last change read in each part. It is good for as long as all those changes are still
there, so trimming, expiry, a restore and a failover that lost changes are all noticed in the same way.
"""

import math
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from heapq import merge
from itertools import islice
from typing import Any, NamedTuple

import orjson

from wight.types import Change, Invited
from wight_engine.wording import say
from wight_service.errors import Refusal, Unavailable
from wight_service.model.followers import Follower
from wight_service.store.followers.announcements import change_of, follower_id
from wight_service.store.followers.scripts import OpenFeed, RedactFeed
from wight_service.store.games.hosted_games import HostedGames
from wight_service.store.keys import Key, Partition, channel
from wight_service.store.listing import listing
from wight_service.store.server.connection import Command
from wight_service.store.server.database import Database

PLACE_BYTES, PLACE_LETTERS = 6, 8
# A feed is given this much more than its lifetime, so that few reads have to renew it.
SPARE_LIFETIME = 1.1
SHARED_PAGES = 64
ENDS_KEPT = 1024
READ_AT_ONCE = 1000


class Page(NamedTuple):
    """Each change with the cursor that follows it, and the cursor that follows them all."""

    changes: list[tuple[Change | Invited, str]]
    next: str
    may_have_more: bool = False


def redact(database: Database, follower: Follower, deleted_game_id: str) -> None:
    """Takes the names of a game's players out of its changes."""
    partition, whose, changes = database.partition(deleted_game_id), follower_id(follower), []
    for item, _ in database.client.zscan_iter(partition.name(Key.feed, whose), f"*{deleted_game_id}*", READ_AT_ONCE):
        place, _, stored = item.partition(b" ")
        change = orjson.loads(stored)
        if change["game"] == deleted_game_id and (change.get("to_act") or change.keys() & {"stand_ins", "resigned"}):
            redacted = Change(game=change["game"], version=change["version"], status=change["status"], to_act=None)
            changes.append((item, b"%s %s" % (place, orjson.dumps(redacted))))
    for start in range(0, len(changes), READ_AT_ONCE):
        database.run(RedactFeed(follower_id=whose, changes=changes[start : start + READ_AT_ONCE]), partition)


class Feeds:
    def __init__(self, database: Database, hosted_games: HostedGames) -> None:
        self._database, self._hosted_games = database, hosted_games
        self._lifetime_ms = database.settings.feed_ttl_seconds * 1000
        self._shared: dict[tuple[Follower, str], tuple[float, Page]] = {}
        self._ends: dict[tuple[Follower, str], float] = {}

    def open(self, follower: Follower) -> str:
        """The cursor of now. From here on the follower's changes are kept."""
        script = OpenFeed(follower_id=follower_id(follower), lifetime_ms=int(self._lifetime_ms * SPARE_LIFETIME))
        return "".join(_letters(self._database.run(script, partition)) for partition in self._database.partitions)

    def read(self, follower: Follower, cursor: str, limit: int) -> Page:
        """The oldest changes after the cursor. Raises Refusal if any may be missing."""
        keys = self._keys(follower)
        letters = [cursor[at : at + PLACE_LETTERS] for at in range(0, len(cursor), PLACE_LETTERS)]
        if len(cursor) != len(keys) * PLACE_LETTERS:
            raise _expired()
        packed = urlsafe_b64decode(cursor)
        places = [int.from_bytes(packed[at : at + PLACE_BYTES]) for at in range(0, len(packed), PLACE_BYTES)]
        reads: list[tuple[Partition, Command]] = [
            (partition, ("ZRANGEBYSCORE", key, place, "+inf", "LIMIT", 0, limit + 1))
            for (partition, key), place in zip(keys, places, strict=True)
        ]
        *found, left_ms = self._database.read_all([*reads, (keys[-1][0], ("PTTL", keys[-1][1]))])
        if any(not items or not items[0].startswith(b"%d " % at) for items, at in zip(found, places, strict=True)):
            raise _expired()
        if left_ms < self._lifetime_ms:
            self.open(follower)
        parts = ([(item, number) for item in items[1:]] for number, items in enumerate(found) if len(items) > 1)
        changes = []
        for item, number in islice(merge(*parts), limit):
            place, _, stored = item.partition(b" ")
            letters[number] = _letters(int(place))
            if change := self._completed(orjson.loads(stored)):
                changes.append((change, "".join(letters)))
        return Page(changes, "".join(letters), sum(map(len, found)) - len(found) >= limit)

    def read_shared(self, follower: Follower, cursor: str, limit: int, since: float) -> Page:
        """For one of several readers. Changes that another has read from the same cursor since that time will do."""
        shared = self._shared.get((follower, cursor))
        if shared and shared[0] >= since:
            return shared[1]._replace(may_have_more=True)
        read_at, page = time.monotonic(), self.read(follower, cursor, limit)
        if not page.may_have_more:
            if len(self._ends) >= ENDS_KEPT:
                self._ends.clear()
            self._ends[follower, page.next] = read_at
        if page.changes:
            if len(self._shared) >= SHARED_PAGES:
                self._shared.clear()
            self._shared[follower, cursor] = time.monotonic(), page
        return page

    def ended_at(self, follower: Follower, cursor: str) -> float:
        """A monotonic time at which `read_shared` found that nothing followed this cursor, if it remembers one."""
        return self._ends.get((follower, cursor), -math.inf)

    def delete(self, follower: Follower) -> None:
        for _, key in self._keys(follower):
            self._database.client.delete(key)
        self._database.client.publish(channel(follower_id(follower)), "")

    def _keys(self, follower: Follower) -> list[tuple[Partition, str]]:
        whose = follower_id(follower)
        return [(partition, partition.name(Key.feed, whose)) for partition in self._database.partitions]

    def _completed(self, stored: Any) -> Change | Invited | None:
        """A change that another overtook has only its version. None if the game has gone since."""
        if "status" in stored or "lobby" in stored:
            whole: Change | Invited = stored
            return whole
        if (change := self._change_at(stored)) and "message" in stored:
            change["message"] = stored["message"]
        return change

    def _change_at(self, stored: Any) -> Change | None:
        try:
            return change_of(self._hosted_games.read(stored["game"], stored["version"]))
        except Refusal:
            return None
        except Unavailable:  # one game that cannot be read must not stop the feed of the others
            if not (summary := listing.stored_summary(self._database, stored["game"])):
                raise
            return Change(
                game=stored["game"], version=stored["version"], status=summary["status"], to_act=summary["to_act"]
            )


def _letters(place: int) -> str:
    return urlsafe_b64encode(place.to_bytes(PLACE_BYTES)).decode()


def _expired() -> Refusal:
    message = say(
        "The changes since that cursor are no longer all kept. Ask without `after`, and then list your games."
    )
    return Refusal("cursor_expired", message)
