"""A game's life outside its log: creating, forking, changing its record, and deleting it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from wight_service.errors import Refusal, busy
from wight_service.model.entries import Entry
from wight_service.model.positions import HostedGame
from wight_service.model.records import Record, Tokens
from wight_service.outbox.pending import Notify, Work
from wight_service.store import listing
from wight_service.store.database import Database, now_ms
from wight_service.store.histories import History
from wight_service.store.hosted_games import HostedGames
from wight_service.store.idempotency import KEPT_SECONDS, NO_KEY, Idempotency
from wight_service.store.keys import Key, channel, in_partition_of, new_id, new_stamp
from wight_service.store.log import Log
from wight_service.store.memory import Memory
from wight_service.store.moves import ATTEMPTS
from wight_service.store.scripts.games import Change, Create, Delete, entry_row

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
        game_id = in_partition_of(idempotency.id, new_id()) if idempotency else new_id()
        self._memory.require_room(game_id)
        made = history()
        if len(made.entries) > (most := self._database.settings.max_entries):
            raise Refusal("too_many_actions", f"A game's log may have {most:,} entries at most.")
        record = Record.new(made.position.game.players, bots, owner, idempotency.id if idempotency else None)
        tokens = record.new_tokens()
        hosted = HostedGame(game_id, record.with_tokens(tokens), new_stamp(), made.position)
        if not self._insert(hosted, made.entries, idempotency or NO_KEY):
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
        for _ in range(ATTEMPTS):
            before = self._hosted_games.read(game_id)
            hosted, head = replace(before, record=edit(before), record_version=new_stamp()), before.position
            change = Change(
                game_id=game_id,
                version=head.version,
                stamp=head.stamp,
                record_version=before.record_version,
                new_record=hosted.record.to_json(),
                new_record_version=hosted.record_version,
                needs_move=hosted.record.needs_workers,
            )
            if self._database.run(change):
                self._settle(hosted)
                return hosted
        raise busy()

    def delete(self, game_id: str, untouched_since: int | None = None) -> bool:
        """Removes every trace of a game, and says whether it did. With a time, only if it has been idle since."""
        partition, client = self._database.partition(game_id), self._database.client
        stored = client.hget(partition.game(game_id)[1], "record")
        idempotency = stored and Record.from_json(stored).idempotency
        jobs = self._database.run(Delete(game_id=game_id, idempotency_id=idempotency or "", idle_since=untouched_since))
        for job_id in jobs or ():  # they would expire anyway, should this process die here
            client.delete(partition.name(Key.job, job_id))
            client.publish(channel(job_id), "")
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
            idle = self._database.client.zrangebyscore(partition.name(Key.touched), 0, cutoff, 0, EXPIRED_AT_ONCE)
            deleted += sum(self.delete(game_id.decode(), cutoff) for game_id in idle)
        return deleted

    def _insert(self, hosted: HostedGame, entries: Sequence[Entry], idempotency: Idempotency) -> bool:
        row = listing.row(hosted)
        create = Create(
            game_id=hosted.id,
            record=hosted.record.to_json(),
            record_version=hosted.record_version,
            needs_move=hosted.record.needs_workers,
            entries=list(map(entry_row, entries)),
            summary=row.summary,
            members=row.members,
            touched_at=row.touched_at,
            idempotency_id=idempotency.id,
            request=idempotency.request,
            kept_seconds=KEPT_SECONDS,
        )
        return self._database.run(create)

    def _with_fresh_tokens(self, game_id: str) -> tuple[HostedGame, Tokens]:
        tokens = self._hosted_games.read(game_id).record.new_tokens()
        return self.change(game_id, lambda hosted: hosted.record.with_tokens(tokens)), tokens

    def _settle(self, hosted: HostedGame) -> None:
        self._notify(Work("games", hosted.id))
        if hosted.record.needs_workers:
            self._notify(Work("bots", hosted.id))
        self._database.confirm("log", hosted.id, hosted.position.version, hosted.position.stamp)
        self._hosted_games.remember(hosted)
