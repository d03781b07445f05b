"""Reading a game's log: its entries, the line that leads to one, and the position there."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from wight_service.errors import Unavailable, no_such
from wight_service.model.entries import Entry, damaged
from wight_service.model.positions import Position
from wight_service.pacing import Pacer
from wight_service.store.database import Database
from wight_service.store.scripts.reads import Page

# The log is read in blocks of this many versions, and each block keeps one snapshot.
BLOCK = 50
PAGE = 500


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database

    def entries(self, game_id: str, first: int, count: int) -> list[Entry]:
        """Up to `count` entries from version `first` on, in order."""
        log, _ = self._database.partition(game_id).game(game_id)
        rows = self._database.client.xrange(log, min=first, count=count)
        return [Entry.from_stream(entry_id, row[b"stamp"], row[b"parent"], row[b"data"]) for entry_id, row in rows]

    def entry(self, game_id: str, version: int) -> Entry:
        """Raises Refusal if the log has no such version."""
        found = self.entries(game_id, version, 1)
        if not found or found[0].version != version:
            raise no_such("version of this game")
        return found[0]

    def up_to(self, game_id: str, last: Entry) -> list[Entry]:
        """Every entry as far as `last`, those that were undone too."""
        entries: list[Entry] = []
        while len(entries) <= last.version:
            high = min(len(entries) + PAGE - 1, last.version)
            page, _ = self._page(game_id, last, len(entries), high)
            entries += (self._pick(page, version) for version in range(len(entries), high + 1))
        return entries

    def ancestry(self, game_id: str, last: Entry) -> Iterator[Entry]:
        """The entries that lead to this one along `parent`, from it back to the first."""
        return (entry for entry, _ in self._walk_back(game_id, last, ()))

    def position(
        self,
        game_id: str,
        last: Entry,
        known: Position | None = None,
        at_hand: Iterable[Entry] = (),
        before_each: Callable[[Position, Entry], object] | None = None,
    ) -> Position:
        """The position at an entry: from `known`, a snapshot or the start, whichever its line meets first.

        Entries `at_hand` are not read again. `before_each` sees each entry about to be played.
        """
        if known and (known.version, known.stamp) == (last.version, last.stamp):
            return known
        to_play = []
        for entry, snapshot in self._walk_back(game_id, last, at_hand):
            if known and (known.version, known.stamp) == (entry.version, entry.stamp):
                position = replace(known, game=known.game.copy())
                break
            if restored := snapshot and Position.from_snapshot(snapshot, entry):
                position = restored
                break
            if entry.version == last.version or not entry.is_rewind:  # a rewind on the way changes nothing
                to_play.append(entry)
        else:
            position = Position.opening(to_play.pop())
        pace = Pacer()
        for entry in reversed(to_play):
            if before_each:
                before_each(position, entry)
            position = position.replay(entry)
            pace()
        return position

    def _walk_back(self, game_id: str, last: Entry, at_hand: Iterable[Entry]) -> Iterator[tuple[Entry, bytes | None]]:
        """Each entry of the line, with the snapshot of its block if that has been read."""
        page, snapshot = {entry.version: entry for entry in at_hand}, None
        version: int | None = last.version
        while version is not None:
            if version not in page:
                page, snapshot = self._page(game_id, last, version - version % BLOCK, version)
            entry = self._pick(page, version)
            yield entry, snapshot
            version = entry.parent

    def _page(self, game_id: str, last: Entry, low: int, high: int) -> tuple[dict[int, Entry], bytes | None]:
        page = Page(game_id=game_id, version=last.version, stamp=last.stamp, low=low, high=high, block=high // BLOCK)
        found = self._database.run(page)
        if found is None:
            raise Unavailable("game_busy", "The game was deleted or restored while it was being read.")
        return {entry.version: entry for entry in found.entries}, found.snapshot

    @staticmethod
    def _pick(page: dict[int, Entry], version: int) -> Entry:
        entry = page.get(version)
        if entry is None or (entry.parent is None) != (version == 0) or (entry.parent or -1) >= version:
            raise damaged(version, "it is missing, or its parent is not an earlier entry")
        return entry
