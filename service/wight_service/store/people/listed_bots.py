"""The list of connected bots, in partition 0. Each bot writes its own entry again and again, so no backup has it."""

from typing import NamedTuple

import orjson

from wight_service.model.people import Person
from wight_service.model.stamps import now_ms
from wight_service.store.keys import Key, digest
from wight_service.store.people.scripts import ListBot, UnlistBot
from wight_service.store.server.database import Database

ONLINE_MS, KEPT_MS = 60_000, 7 * 86_400_000


class ListedBot(NamedTuple):
    id: str
    is_online: bool
    name: str
    description: str | None
    created_at: int
    seen_at: int


class ListedBots:
    def __init__(self, database: Database) -> None:
        self._database = database

    def note(self, bot: Person, sender: str, description: str | None, is_online: bool) -> bool:
        """False if there is no room for it."""
        settings = self._database.settings
        script = ListBot(
            person_id=bot.id,
            sender=digest("bots", sender)[:12],
            entry=orjson.dumps([bot.name, description, bot.created_at, now_ms()]),
            online_ms=ONLINE_MS if is_online else -ONLINE_MS,  # the API's clock may be behind the store's
            kept_ms=KEPT_MS,
            most=settings.max_listed_bots,
            most_of_sender=settings.max_listed_bots_per_caller,
        )
        return self._database.run(script, self._database.partitions[0])

    def remove(self, person_id: str) -> None:
        self._database.run(UnlistBot(person_id=person_id), self._database.partitions[0])

    def all(self) -> list[ListedBot]:
        """Those that are online first. Among them the oldest comes first, so that no newcomer can push it down."""
        stored, now = self._database.client.hgetall(self._database.partitions[0].name(Key.listed_bots)), now_ms()
        found = []
        for person_id, value in stored.items():
            online_until, _, entry = value.split(b" ", 2)
            found.append(ListedBot(person_id.decode(), int(online_until) > now, *orjson.loads(entry)))
        recent = (bot for bot in found if bot.seen_at > now - KEPT_MS)
        return sorted(recent, key=lambda bot: (not bot.is_online, bot.created_at, bot.id))
