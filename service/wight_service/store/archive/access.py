"""Running a game's scripts whether it is archived or not. A read leaves it where it is, and a write brings it back."""

import threading
from collections import OrderedDict

from wight_engine.errors import message_of
from wight_engine.wording import say
from wight_service import metrics
from wight_service.errors import Unavailable, busy
from wight_service.store.archive.copies import GameCopy, decode_copy
from wight_service.store.archive.objects import Objects
from wight_service.store.archive.scripts import BringBack, RequireResident
from wight_service.store.archive.stubs import Archived, Stub
from wight_service.store.log.scripts import GameRead, entry_row
from wight_service.store.script import Result, Script
from wight_service.store.server.database import Database

ATTEMPTS = 5
CACHED_BYTES = 16 * 1024 * 1024
# An object that no stub names stays at least this long, in case a failover puts its stub back.
KEPT_MS = 3600 * 1000


class Archive:
    """Besides what Redis raises, any call may raise ArchiveAway, or Unavailable for an object that is damaged."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.objects = Objects(database.settings)
        # An object never changes, so nothing here goes out of date.
        self._cache: OrderedDict[str, GameCopy] = OrderedDict()
        self._cached_bytes = 0
        self._lock = threading.Lock()

    def stub(self, game_id: str) -> Stub | None:
        """None unless the game is archived. It asks Redis alone."""
        try:
            self._database.run(RequireResident(game_id=game_id))
        except Archived as archived:
            return archived.stub
        return None

    def read(self, script: GameRead[Result]) -> Result:
        """What the script gives, or would give if the game were in Redis."""
        missing = None
        for _ in range(ATTEMPTS):
            try:
                return self._database.run(script)
            except Archived as archived:
                if copy := self._copy(archived.stub, missing):
                    return script.from_copy(copy)
                missing = archived.stub
        raise busy()

    def write(self, script: Script[Result]) -> Result:
        """Runs a script that returns the stub of an archived game, bringing the game back if it does."""
        missing = None
        for _ in range(ATTEMPTS):
            try:
                return self._database.run(script)
            except Archived as archived:
                if copy := self._copy(archived.stub, missing):
                    self._bring_back(script.home, archived.stub, copy)
                missing = None if copy else archived.stub
        raise busy()

    def _bring_back(self, game_id: str, stub: Stub, copy: GameCopy) -> None:
        bring_back = BringBack(
            game_id=game_id,
            name=stub.name,
            record=copy.record,
            record_version=copy.record_version,
            entries=list(map(entry_row, copy.entries)),
            snapshots=list(copy.snapshots.items()),
            extras=copy.extras,
            # An older snapshot of the store's disk names it too. This long, a game has one such object at a time.
            kept_ms=max(KEPT_MS, self._database.settings.archive_after_seconds * 1000),
        )
        if self._database.run(bring_back):
            metrics.ARCHIVE_MOVES.labels("back").inc()

    def _copy(self, stub: Stub, missing: Stub | None) -> GameCopy | None:
        """None if the object is gone, as when the game was just deleted. Raises if it is still named after that."""
        if stub == missing:
            raise _damaged(say("it is missing"))
        with self._lock:
            if stub.name in self._cache:
                self._cache.move_to_end(stub.name)
                return self._cache[stub.name]
        if (stored := self.objects.get(stub.name)) is None:
            return None
        try:
            copy = decode_copy(stub.name, stored)
        except ValueError as error:
            raise _damaged(message_of(error)) from error
        self._remember(stub.name, copy)
        return copy

    def _remember(self, name: str, copy: GameCopy) -> None:
        with self._lock:
            if name not in self._cache:
                self._cache[name] = copy
                self._cached_bytes += copy.memory
            while self._cached_bytes > CACHED_BYTES and len(self._cache) > 1:
                self._cached_bytes -= self._cache.popitem(last=False)[1].memory


def _damaged(why: str) -> Unavailable:
    return Unavailable("damaged_game", say("The game's object in the archive cannot be read: {why}.", why=why))
