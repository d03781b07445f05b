"""Reading a game's log: its entries, the ancestry of one, and the position there."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from wight_engine.wording import say
from wight_service.errors import Unavailable, no_such
from wight_service.model.entries import Entry, damaged
from wight_service.model.positions import Position
from wight_service.pauses import paced
from wight_service.store.archive.access import Archive
from wight_service.store.log.entries import StoredEntry
from wight_service.store.log.past import PastPositions
from wight_service.store.log.scripts import BLOCK as BLOCK
from wight_service.store.log.scripts import Latest, Page, ReadEntries
from wight_service.store.log.snapshots import position_from
from wight_service.store.server.database import Database

PAGE = 500


class Log:
    def __init__(self, database: Database, archive: Archive) -> None:
        self._database, self._archive = database, archive
        self._past = PastPositions()

    def entries(self, game_id: str, first: int, count: int) -> list[StoredEntry]:
        """Up to `count` entries from version `first` on, in order."""
        log, _ = self._database.partition(game_id).game(game_id)
        rows = self._database.client.xrange(log, min=first, count=count)
        if not rows:
            return self._archive.read(ReadEntries(game_id=game_id, first=first, count=count))
        return [
            StoredEntry.from_stream(entry_id, row[b"stamp"], row[b"parent"], row[b"data"]) for entry_id, row in rows
        ]

    def entry(self, game_id: str, version: int) -> StoredEntry:
        """Raises Refusal if the log has no such version."""
        found = self.entries(game_id, version, 1)
        if not found or found[0].version != version:
            raise no_such("version of this game")
        return found[0]

    def up_to(self, game_id: str, last: StoredEntry) -> list[StoredEntry]:
        """Every entry as far as `last`, those that were undone too."""
        entries: list[StoredEntry] = []
        while len(entries) <= last.version:
            high = min(len(entries) + PAGE - 1, last.version)
            page, _ = self._page(game_id, last, len(entries), high)
            entries += (self._pick(page, version) for version in range(len(entries), high + 1))
        return entries

    def ancestry(self, game_id: str, version: int) -> Iterator[Entry]:
        """The entry of a version, then its parent, and so on back to the first."""
        return (entry.unpacked() for entry, _ in paced(self._walk_back(game_id, self.entry(game_id, version), None)))

    def confirm(self, game_id: str, version: int, stamp: str) -> None:
        """Waits until the replicas that the settings ask for have this entry. Raises Unavailable."""
        try:
            self._database.confirm("log", game_id, version, stamp)
        except Unavailable:
            # A game is archived only once the replicas have all of its log.
            if not self._archive.stub(game_id) or self.entry(game_id, version).stamp != stamp:
                raise

    def past(self, game_id: str, version: int) -> Position:
        """The position at a version. Raises Refusal if the log has no such version.

        Entries that were undone may have no snapshots, so the process keeps the position, and one in each block played.
        """

        def keep_one_a_block(position: Position, entry: StoredEntry) -> None:
            if position.version // BLOCK != entry.version // BLOCK:
                self._past.keep(game_id, replace(position, game=position.game.copy()))

        last = self.entry(game_id, version)
        position = self._past.at(game_id, last)
        if position is None:
            position = self.position(game_id, last, before_each=keep_one_a_block, kept=self._past)
            self._past.keep(game_id, position)
        return position

    def position(
        self,
        game_id: str,
        last: StoredEntry,
        known: Position | None = None,
        at_hand: Latest | None = None,
        before_each: Callable[[Position, StoredEntry], object] | None = None,
        kept: PastPositions | None = None,
    ) -> Position:
        """The position at an entry: from `known`, one `kept`, a snapshot or the start, whichever is nearest.

        What is `at_hand` is not read again. `before_each` sees each entry about to be played.
        """
        if known and (known.version, known.stamp) == (last.version, last.stamp):
            return known
        to_play: list[StoredEntry] = []
        for entry, snapshot in self._walk_back(game_id, last, at_hand):
            known = (kept and kept.at(game_id, entry)) or known
            if known and (known.version, known.stamp) == (entry.version, entry.stamp):
                position = replace(known, game=known.game.copy())
                break
            if restored := snapshot and position_from(snapshot, entry):
                position = restored
                break
            if not (entry.is_rewind and to_play and to_play[-1].is_rewind):  # only the last of a run of rewinds counts
                to_play.append(entry)
        else:
            position = Position.opening(to_play.pop().unpacked())
        for entry in paced(reversed(to_play)):
            if before_each:
                before_each(position, entry)
            position = position.replay(entry.unpacked())
        return position

    def _walk_back(
        self, game_id: str, last: StoredEntry, at_hand: Latest | None
    ) -> Iterator[tuple[StoredEntry, bytes | None]]:
        """Each entry of the ancestry, with the snapshot of its block if that has been read."""
        page, snapshot = {}, None
        if at_hand and (at_hand.snapshot or at_hand.entries[1:]):  # or the head's block may yet have a snapshot
            page, snapshot = {entry.version: entry for entry in at_hand.entries}, at_hand.snapshot
        version: int | None = last.version
        while version is not None:
            if version not in page:
                page, snapshot = self._page(game_id, last, version - version % BLOCK, version)
            entry = self._pick(page, version)
            yield entry, snapshot
            version = entry.parent

    def _page(
        self, game_id: str, last: StoredEntry, low: int, high: int
    ) -> tuple[dict[int, StoredEntry], bytes | None]:
        page = Page(game_id=game_id, version=last.version, stamp=last.stamp, low=low, high=high, block=high // BLOCK)
        found = self._archive.read(page)
        if found is None:
            raise Unavailable("game_busy", say("The game was deleted or restored while it was being read."))
        return {entry.version: entry for entry in found.entries}, found.snapshot

    @staticmethod
    def _pick(page: dict[int, StoredEntry], version: int) -> StoredEntry:
        entry = page.get(version)
        if entry is None or (entry.parent is None) != (version == 0) or (entry.parent or -1) >= version:
            raise damaged(version, say("it is missing, or its parent is not an earlier entry"))
        return entry
