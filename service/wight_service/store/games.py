"""A game's life outside its log: creating, forking, changing its record, and deleting it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from wight_service.errors import Refusal, busy
from wight_service.model.entries import Entry
from wight_service.model.positions import Table
from wight_service.model.records import Record, Tokens
from wight_service.outbox.flags import Flag, Notify
from wight_service.store import listing
from wight_service.store.database import Database, now_ms
from wight_service.store.histories import History
from wight_service.store.idempotency import Idempotency, script_arguments
from wight_service.store.keys import beside, channel, new_id, new_stamp
from wight_service.store.log import Log
from wight_service.store.memory import Memory
from wight_service.store.moves import ATTEMPTS
from wight_service.store.tables import Tables

EXPIRED_AT_ONCE = 100


class Games:
    def __init__(self, database: Database, memory: Memory, log: Log, tables: Tables, notify: Notify) -> None:
        self._database, self._memory, self._log, self._tables, self._notify = database, memory, log, tables, notify

    def create(
        self,
        history: Callable[[], History],
        bots: Mapping[str, str],
        owner: str | None = None,
        idempotency: Idempotency | None = None,
    ) -> tuple[Table, Tokens]:
        """Stores a game whole or not at all. A repeat gives the first game, with fresh tokens beside the old.

        `history` is called only if a game is to be made. Raises Refusal, Unavailable, or whatever that raises.
        """
        if idempotency and (first_id := idempotency.recall(self._database, idempotency.id)):
            return self._with_fresh_tokens(first_id)
        game_id = beside(idempotency.id, new_id()) if idempotency else new_id()
        self._memory.require_room(game_id)
        made = history()
        if len(made.entries) > (most := self._database.settings.max_entries):
            raise Refusal("too_many_actions", f"A game's log may have {most:,} entries at most.")
        record = Record.new(made.position.game.players, bots, owner, idempotency.id if idempotency else None)
        tokens = record.new_tokens()
        table = Table(game_id, record.with_tokens(tokens), new_stamp(), made.position)
        if not self._insert(table, made.entries, idempotency):
            return self.create(history, bots, owner, idempotency)  # a twin request won, and is recalled
        self._settle(table)
        return table, tokens

    def history(self, game_id: str, version: int | None = None) -> History:
        """What a fork at `version` copies."""
        position = self._tables.read(game_id, version).position
        last = self._log.entry(game_id, position.version)
        return History(self._log.up_to(game_id, last), self._log.position(game_id, last, position))

    def change(self, game_id: str, edit: Callable[[Table], Record]) -> Table:
        """Replaces the record with what `edit` makes of the latest table. That may refuse, and may be called again."""
        partition = self._database.partition(game_id)
        keys = (*partition.game(game_id), *partition.flags("games"), *partition.flags("bots"))
        for _ in range(ATTEMPTS):
            before = self._tables.read(game_id)
            table, head = replace(before, record=edit(before), mark=new_stamp()), before.position
            expected = game_id, head.version, head.stamp, before.mark
            written = table.record.to_json(), table.mark, int(table.record.needs_workers), channel(game_id)
            if self._database.run("change", keys, *expected, *written):
                self._settle(table)
                return table
        raise busy()

    def delete(self, game_id: str, untouched_since: int | None = None) -> bool:
        """Removes every trace of a game, and says whether it did. With a time, only if it has been idle since."""
        partition, client = self._database.partition(game_id), self._database.client
        stored = client.hget(partition.game(game_id)[1], "record")
        idempotency = stored and Record.from_json(stored).idempotency
        keys = (
            *(*partition.game(game_id), partition.snapshots(game_id), *partition.jobs(game_id)),
            *(*partition.flags("games"), *partition.flags("bots"), *partition.flags("analysis")),
            *(*partition.listing(), partition.key("idempotency", idempotency or "")),
        )
        jobs = self._database.run("delete", keys, game_id, channel(game_id), untouched_since or "")
        for job_id in jobs or ():  # they would expire anyway, should this process die here
            client.delete(partition.key("job", job_id.decode()))
            client.publish(channel(job_id.decode()), "")
        self._tables.forget(game_id)
        if untouched_since is None:  # an idle game that a failover brings back expires again
            self._database.confirm("game", game_id, exists=False)
        return jobs is not None

    def expire(self) -> int:
        """Deletes some of the games idle for WIGHT_GAME_TTL_SECONDS, if that is set, and says how many."""
        if not (seconds := self._database.settings.game_ttl_seconds):
            return 0
        cutoff, deleted = now_ms() - seconds * 1000, 0
        for partition in self._database.partitions:
            idle = self._database.client.zrangebyscore(partition.listing()[3], 0, cutoff, 0, EXPIRED_AT_ONCE)
            deleted += sum(self.delete(game_id.decode(), cutoff) for game_id in idle)
        return deleted

    def _insert(self, table: Table, entries: Sequence[Entry], idempotency: Idempotency | None) -> bool:
        partition = self._database.partition(table.id)
        key, *remembered = script_arguments(idempotency, partition)
        keys = (
            *(*partition.game(table.id), *partition.flags("games"), *partition.flags("bots")),
            *(*partition.listing(), key),
        )
        record = table.record.to_json(), table.mark, int(table.record.needs_workers)
        fields = (field for entry in entries for field in entry.to_stream())
        return bool(self._database.run("create", keys, table.id, *remembered, *record, *listing.row(table), *fields))

    def _with_fresh_tokens(self, game_id: str) -> tuple[Table, Tokens]:
        tokens = self._tables.read(game_id).record.new_tokens()
        return self.change(game_id, lambda table: table.record.with_tokens(tokens)), tokens

    def _settle(self, table: Table) -> None:
        self._notify(Flag("games", table.id))
        if table.record.needs_workers:
            self._notify(Flag("bots", table.id))
        self._database.confirm("log", table.id, table.position.version, table.position.stamp)
        self._tables.remember(table)
