"""A fold: bringing a game's snapshots and its row of the listing up to its log."""

from wight_service import metrics
from wight_service.errors import Refusal, no_such
from wight_service.model.entries import Entry
from wight_service.model.positions import HostedGame, Position
from wight_service.model.records import Record
from wight_service.outbox.flags import Flag, Flags
from wight_service.store import listing
from wight_service.store.database import Database, now_ms
from wight_service.store.log import BLOCK, Log, parse_entries


class Folds:
    def __init__(self, database: Database, log: Log, flags: Flags) -> None:
        self._database, self._log, self._flags = database, log, flags

    def fold(self, game_id: str) -> bool:
        """Says whether the game's flag is now down; if not, it changed meanwhile. Raises Unavailable."""
        try:
            return self.write(*self.prepare(game_id))
        except Refusal:
            self._flags.lower(Flag("games", game_id))
            return True

    def prepare(self, game_id: str) -> tuple[HostedGame, dict[int, bytes]]:
        """The game from its stored snapshots and not the cache, with a new snapshot for each block played through.

        Raises Refusal if there is no such game.
        """
        found = self._database.run("read", self._database.partition(game_id).game(game_id), -1, 0)
        if found is None:
            raise no_such("game")
        record, snapshots, times = Record.from_json(found[0]), {}, []

        def note(position: Position, entry: Entry) -> None:
            times.append(position.at)
            if position.version // BLOCK != entry.version // BLOCK:
                snapshots[position.version // BLOCK] = position.snapshot()

        position = self._log.position(game_id, parse_entries(found[2])[0], before_each=note)
        snapshots[position.version // BLOCK] = position.snapshot()
        if times:
            first_new = [*times, position.at][1]
            metrics.FOLD_LAG_SECONDS.observe(max(0, now_ms() - max(first_new, record.created_at)) / 1000)
        return HostedGame(game_id, record, found[1].decode(), position), snapshots

    def write(self, hosted: HostedGame, snapshots: dict[int, bytes]) -> bool:
        """Writes only if the entry is still in the log and no later one is folded. Says whether the flag is down."""
        partition, position = self._database.partition(hosted.id), hosted.position
        keys = (*partition.game(hosted.id), partition.snapshots(hosted.id), *partition.flags("games"))
        folded = hosted.id, position.version, position.stamp, hosted.record_version
        blocks = (part for pair in snapshots.items() for part in pair)
        return bool(self._database.run("fold", (*keys, *partition.listing()), *folded, *listing.row(hosted), *blocks))

    def rebuild(self, game_id: str) -> None:
        """Throws a game's snapshots away, and makes them and its row of the listing again from the log."""
        self._database.client.delete(self._database.partition(game_id).snapshots(game_id))
        self.fold(game_id)
