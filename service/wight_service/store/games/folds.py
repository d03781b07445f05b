"""A fold: bringing a game's snapshots and its row of the listing up to its log."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from wight_service import metrics
from wight_service.errors import Refusal, no_such, unless_damaged
from wight_service.model.hosted_game import HostedGame
from wight_service.model.positions import Position
from wight_service.model.stamps import now_ms
from wight_service.store.archive.access import Archive
from wight_service.store.archive.copies import GameCopy
from wight_service.store.games.records import decode_record
from wight_service.store.games.scripts import Fold
from wight_service.store.keys import Key
from wight_service.store.listing import listing
from wight_service.store.log.entries import StoredEntry
from wight_service.store.log.log import BLOCK, Log
from wight_service.store.log.scripts import Latest, Read
from wight_service.store.log.snapshots import snapshot_of
from wight_service.store.people.personal_games import are_enrolled, enrol
from wight_service.store.ratings.ratings import Ratings
from wight_service.store.server.database import Database


class Folds:
    def __init__(self, database: Database, archive: Archive, log: Log, ratings: Ratings) -> None:
        self._database, self._archive, self._log, self._ratings = database, archive, log, ratings

    def fold(self, game_id: str, on_deleted: Callable[[HostedGame, list[str]], None] | None = None) -> bool:
        """False if the game changed meanwhile, so that another fold is pending. Raises Refusal or Unavailable.

        `on_deleted` is told of the game's people who no longer exist.
        """
        hosted, snapshots = self.prepare(game_id)
        # Before the write, so that the fold stays pending until all are done.
        self._ratings.count(hosted)
        if (deleted := enrol(self._database, hosted, hosted.record.people)) and on_deleted:
            on_deleted(hosted, deleted)
        return self.write(hosted, snapshots)

    def fold_together(self, game_ids: Sequence[str]) -> dict[str, bool]:
        """What `fold` says of each game, in four round trips to each server. One with no fold pending is up to date.

        It leaves out every game that needs more than the usual, or that fails: `fold` is for those.
        """
        database, done, prepared = self._database, dict.fromkeys(game_ids, True), []
        homes = {each: database.partition(each) for each in game_ids}
        scores = database.ask_all([(at, ("ZSCORE", at.name(Key.pending_folds), each)) for each, at in homes.items()])
        reads = [Read(game_id=each) for each, score in zip(homes, scores, strict=True) if score is not None]
        for read, found in zip(reads, database.run_all(reads), strict=True):
            del done[read.game_id]
            with suppress(Exception):
                if found:
                    hosted, snapshots = self._replayed(read.game_id, found)
                    self._ratings.count(hosted)
                    prepared.append((hosted, snapshots))
        enrolled = are_enrolled(database, [hosted for hosted, _ in prepared])
        writes = [_script(*each) for each, is_enrolled in zip(prepared, enrolled, strict=True) if is_enrolled]
        results = zip(writes, database.run_all(writes), strict=True)
        return done | {write.game_id: result for write, result in results if result is not None}

    def fold_restored(self, copies: Mapping[str, GameCopy]) -> None:
        """For games just restored to the archive. Their people come later in a backup, with their lists."""
        writes = []
        for game_id, copy in copies.items():
            with unless_damaged():
                hosted, snapshots = self._replayed(game_id, Read(game_id=game_id).from_copy(copy))
                self._ratings.count(hosted)
                writes.append(_script(hosted, snapshots))
        self._database.run_each(writes)

    def prepare(self, game_id: str) -> tuple[HostedGame, dict[int, bytes]]:
        """Replays the game from its stored snapshots, bypassing the cache, and makes a snapshot of each block passed.

        Raises Refusal if there is no such game.
        """
        found = self._archive.read(Read(game_id=game_id))
        if found is None:
            raise no_such("game")
        return self._replayed(game_id, found)

    def _replayed(self, game_id: str, found: Latest) -> tuple[HostedGame, dict[int, bytes]]:
        record, snapshots, times = decode_record(found.record), {}, []

        def note(position: Position, entry: StoredEntry) -> None:
            times.append(position.at)
            if position.version // BLOCK != entry.version // BLOCK:
                snapshots[position.version // BLOCK] = snapshot_of(position)

        position = self._log.position(game_id, found.entries[0], at_hand=found, before_each=note)
        snapshots[position.version // BLOCK] = snapshot_of(position)
        if times:
            first_new = [*times, position.at][1]
            metrics.FOLD_LAG_SECONDS.observe(max(0, now_ms() - max(first_new, record.created_at)) / 1000)
        return HostedGame(game_id, record, found.record_version, position), snapshots

    def write(self, hosted: HostedGame, snapshots: dict[int, bytes]) -> bool:
        """Writes only if the entry is still in the log and no later one is folded. False if a fold is still due."""
        return self._database.run(_script(hosted, snapshots))

    def rebuild(self, game_id: str) -> None:
        """Throws a game's snapshots away, and makes them and its row of the listing again from the log.

        An archived game stays where it is, and keeps the snapshots in its object.
        """
        self._database.client.delete(self._database.partition(game_id).snapshots(game_id))
        with suppress(Refusal):  # it has just been deleted
            self.fold(game_id)


def _script(hosted: HostedGame, snapshots: dict[int, bytes]) -> Fold:
    row = listing.row(hosted)
    return Fold(
        game_id=hosted.id,
        version=hosted.position.version,
        stamp=hosted.position.stamp,
        record_version=hosted.record_version,
        summary=row.summary,
        members=row.members,
        touched_at=row.touched_at,
        wake_at=hosted.wake_at,
        snapshots=list(snapshots.items()),
    )
