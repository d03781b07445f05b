"""Finding a game by its id, through this process's small cache. Every action that reads a game starts here."""

import math
import threading
import time
from collections import OrderedDict
from dataclasses import replace

from wight_service.errors import no_such, stale
from wight_service.model.hosted_game import HostedGame
from wight_service.model.records import Record
from wight_service.store.archive.access import Archive
from wight_service.store.archive.stubs import Archived
from wight_service.store.games.records import decode_record
from wight_service.store.log.entries import History
from wight_service.store.log.log import Log
from wight_service.store.log.scripts import Head, Read, ReadRecord, Versions
from wight_service.store.server.database import Database


class HostedGames:
    def __init__(self, database: Database, archive: Archive, log: Log) -> None:
        self._database, self._archive, self._log = database, archive, log
        self._cache: OrderedDict[str, tuple[HostedGame, float]] = OrderedDict()
        self._lock = threading.Lock()

    def head(self, game_id: str) -> Versions | None:
        """The latest version, its stamp and the record version, in one cheap call. None if there is no such game."""
        try:
            return self._database.run(Head(game_id=game_id))
        except Archived as archived:
            return Versions(archived.stub.version, archived.stub.stamp, archived.stub.record_version)

    def read(self, game_id: str, version: int | None = None, stamp: str | None = None) -> HostedGame:
        """The game now, or with the position that it had at `version`.

        Raises Refusal if there is no such game or version, or if that has another `stamp`; or Unavailable.
        """
        hosted = self._latest(game_id)
        head = hosted.position
        if version is not None and version != head.version:
            hosted = replace(hosted, position=self._log.past(game_id, version))
        if stamp not in (None, hosted.position.stamp):
            raise stale(head.version, head.stamp)
        return hosted

    def read_again(self, earlier: HostedGame) -> HostedGame:
        """The game now, for a reader who has waited so long that the cache may have dropped it."""
        return self._latest(earlier.id, earlier)

    def record(self, game_id: str) -> Record:
        """The record alone, which needs no replay. Raises Refusal or Unavailable."""
        stored = self._archive.read(ReadRecord(game_id=game_id))
        if stored is None:
            raise no_such("game")
        return decode_record(stored)

    def history(self, game_id: str, version: int | None = None) -> History:
        """The log as far as `version`, which is what a fork copies."""
        hosted = self.read(game_id, version)
        last = self._log.entry(game_id, hosted.position.version)
        position = self._log.position(game_id, last, hosted.position)
        return History(self._log.up_to(game_id, last), position, resigned=hosted.resigned_players)

    def guess(self, game_id: str) -> HostedGame | None:
        """The game as this process last saw it: good only for a write, whose script checks it."""
        return self.last_seen(game_id)[0]

    def last_seen(self, game_id: str) -> tuple[HostedGame | None, float]:
        """The `guess`, and a monotonic time at which it was not yet out of date."""
        return self._cache.get(game_id, (None, -math.inf))

    def remember(self, hosted: HostedGame, read_at: float = -math.inf) -> None:
        with self._lock:
            self._cache[hosted.id] = hosted, read_at
            self._cache.move_to_end(hosted.id)
            if len(self._cache) > self._database.settings.cached_games:
                self._cache.popitem(last=False)

    def forget(self, game_id: str) -> None:
        with self._lock:
            self._cache.pop(game_id, None)

    def _latest(self, game_id: str, earlier: HostedGame | None = None) -> HostedGame:
        cached, read, read_at = self.guess(game_id) or earlier, Read(game_id=game_id), time.monotonic()
        if cached:
            read.known_version, read.known_record_version = cached.position.version, cached.record_version
        found = self._archive.read(read)
        if found is None:
            self.forget(game_id)
            raise no_such("game")
        is_same = found.record_version == read.known_record_version
        record = cached.record if cached and is_same else decode_record(found.record)
        position = self._log.position(game_id, found.entries[0], cached.position if cached else None, found)
        hosted = HostedGame(game_id, record, found.record_version, position)
        self.remember(hosted, read_at)
        return hosted
