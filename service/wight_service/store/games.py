"""A game's life outside its log: creating, forking, changing its record, and deleting it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from wight_service.errors import Refusal, busy
from wight_service.model.entries import Entry
from wight_service.model.positions import HostedGame
from wight_service.model.records import Record, Tokens
from wight_service.outbox.flags import Flag, Notify
from wight_service.store import listing
from wight_service.store.database import Database, now_ms
from wight_service.store.histories import History
from wight_service.store.hosted_games import HostedGames
from wight_service.store.idempotency import Idempotency, script_arguments
from wight_service.store.keys import beside, channel, new_id, new_stamp
from wight_service.store.log import Log
from wight_service.store.memory import Memory
from wight_service.store.moves import ATTEMPTS

EXPIRED_AT_ONCE = 100


class Games:
    def __init__(self, database: Database, memory: Memory, log: Log, hosted_games: HostedGames, notify: Notify) -> None:
        self._database, self._memory, self._log, self._hosted_games, self._notify = (
            database,
            memory,
            log,
            hosted_games,
            notify,
        )

    def create(
        self,
        history: Callable[[], History],
        bots: Mapping[str, str],
        owner: str | None = None,
        idempotency: Idempotency | None = None,
    ) -> tuple[HostedGame, Tokens]:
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
        hosted = HostedGame(game_id, record.with_tokens(tokens), new_stamp(), made.position)
        if not self._insert(hosted, made.entries, idempotency):
            return self.create(history, bots, owner, idempotency)  # a twin request won, and is recalled
        self._settle(hosted)
        return hosted, tokens

    def history(self, game_id: str, version: int | None = None) -> History:
        """What a fork at `version` copies."""
        position = self._hosted_games.read(game_id, version).position
        last = self._log.entry(game_id, position.version)
        return History(self._log.up_to(game_id, last), self._log.position(game_id, last, position))

    def change(self, game_id: str, edit: Callable[[HostedGame], Record]) -> HostedGame:
        """Replaces the record with what `edit` makes of the latest table. That may refuse, and may be called again."""
        partition = self._database.partition(game_id)
        keys = (*partition.game(game_id), *partition.flags("games"), *partition.flags("bots"))
        for _ in range(ATTEMPTS):
            before = self._hosted_games.read(game_id)
            hosted, head = replace(before, record=edit(before), record_version=new_stamp()), before.position
            expected = game_id, head.version, head.stamp, before.record_version
            written = hosted.record.to_json(), hosted.record_version, int(hosted.record.needs_workers), channel(game_id)
            if self._database.run("change", keys, *expected, *written):
                self._settle(hosted)
                return hosted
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
        self._hosted_games.forget(game_id)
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

    def _insert(self, hosted: HostedGame, entries: Sequence[Entry], idempotency: Idempotency | None) -> bool:
        partition = self._database.partition(hosted.id)
        key, *remembered = script_arguments(idempotency, partition)
        keys = (
            *(*partition.game(hosted.id), *partition.flags("games"), *partition.flags("bots")),
            *(*partition.listing(), key),
        )
        record = hosted.record.to_json(), hosted.record_version, int(hosted.record.needs_workers)
        fields = (field for entry in entries for field in entry.to_stream())
        return bool(self._database.run("create", keys, hosted.id, *remembered, *record, *listing.row(hosted), *fields))

    def _with_fresh_tokens(self, game_id: str) -> tuple[HostedGame, Tokens]:
        tokens = self._hosted_games.read(game_id).record.new_tokens()
        return self.change(game_id, lambda hosted: hosted.record.with_tokens(tokens)), tokens

    def _settle(self, hosted: HostedGame) -> None:
        self._notify(Flag("games", hosted.id))
        if hosted.record.needs_workers:
            self._notify(Flag("bots", hosted.id))
        self._database.confirm("log", hosted.id, hosted.position.version, hosted.position.stamp)
        self._hosted_games.remember(hosted)
