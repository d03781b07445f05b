"""Every write to a game. Each is one script, which also adds the pending work and announces the change."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from wight_service.errors import Overtaken, busy
from wight_service.model.callers import PEOPLE
from wight_service.model.followers import Follower, followers, followers_of
from wight_service.model.hosted_game import HostedGame, Move
from wight_service.model.records import Record
from wight_service.model.stamps import now_ms
from wight_service.model.work import Notify, Work
from wight_service.store.archive.access import Archive
from wight_service.store.archive.stubs import Archived
from wight_service.store.followers.announcements import announcement, audience
from wight_service.store.followers.feeds import redact
from wight_service.store.games.hosted_games import HostedGames
from wight_service.store.games.records import decode_record, encode_record
from wight_service.store.games.scripts import Append, Appended, Change, Create, Delete
from wight_service.store.idempotency import KEPT_SECONDS, NO_KEY, Idempotency
from wight_service.store.keys import Key, channel
from wight_service.store.listing import listing
from wight_service.store.lobbies.scripts import LobbyWrite
from wight_service.store.log.entries import StoredEntry
from wight_service.store.log.log import Log
from wight_service.store.log.scripts import ReadRecord, entry_row
from wight_service.store.people.personal_games import enrol, unenrol
from wight_service.store.server.database import Database
from wight_service.store.server.outages import REDIS_ERRORS

# How often a write is tried again, when other writes keep coming first.
ATTEMPTS = 20
EXPIRED_AT_ONCE = 100


class Games:
    def __init__(
        self, database: Database, archive: Archive, log: Log, hosted_games: HostedGames, notify: Notify
    ) -> None:
        self._archive = archive
        self._database, self._log, self._hosted_games, self._notify = database, log, hosted_games, notify

    def insert(
        self,
        hosted: HostedGame,
        entries: Sequence[StoredEntry],
        idempotency: Idempotency | None,
        lobby: LobbyWrite | None = None,
        maker: int | None = None,
    ) -> bool:
        """Stores a new game with its whole log, and says whether it did.

        It does not if the idempotency key is taken, or if the `lobby` that it starts from has changed.
        """
        row, idempotency = listing.row(hosted), idempotency or NO_KEY
        create = Create(
            game_id=hosted.id,
            record=encode_record(hosted.record),
            record_version=hosted.record_version,
            needs_move=hosted.record.needs_workers,
            entries=list(map(entry_row, entries)),
            summary=row.summary,
            members=row.members,
            touched_at=row.touched_at,
            idempotency_id=idempotency.id,
            request=idempotency.request,
            kept_seconds=KEPT_SECONDS,
            maker=maker,
            **announcement(self._database.settings, None, hosted),
            **vars(lobby or LobbyWrite()),
        )
        if not self._database.run(create):
            return False
        self._after_write(hosted, fold=True, move=create.needs_move)
        self._enrol(hosted, hosted.record.people)
        return True

    def append(self, before: HostedGame, move: Move) -> None:
        """Raises Overtaken, and writes nothing, if the log or the record has changed since `before` was read."""
        after, body = move.after, move.entry.body
        stamp, parent, data = StoredEntry.of(move.entry).to_stream()
        append = Append(
            game_id=before.id,
            version=before.position.version,
            stamp=before.position.stamp,
            record_version=before.record_version,
            new_stamp=stamp,
            parent=parent,
            data=data,
            new_record=b"" if after.record is before.record else encode_record(after.record),
            new_record_version=after.record_version,
            needs_move=after.record.moves_for(after.position.game.player),
            **announcement(self._database.settings, before, after),
        )
        outcome = self._archive.write(append)
        if outcome is Appended.OVERTAKEN:
            raise Overtaken
        by_worker = body["kind"] == "command" and body["by"] not in PEOPLE  # it goes on without another task
        self._after_write(after, fold=outcome is Appended.NEEDS_FOLD, move=append.needs_move and not by_worker)

    def change(self, game_id: str, edit: Callable[[HostedGame], Record], *, at_head: bool = False) -> HostedGame:
        """Replaces the record with what `edit` makes of the latest game. `edit` may refuse, and may be called again.

        A move may come between the two, unless the change is `at_head`.
        """
        for _ in range(ATTEMPTS):
            before = self._hosted_games.read(game_id)
            after = before.edited(edit(before))
            change = Change(
                game_id=game_id,
                version=before.position.version,
                stamp=before.position.stamp,
                record_version=before.record_version,
                new_record=encode_record(after.record),
                new_record_version=after.record_version,
                at_head=at_head,
                needs_move=after.record.needs_workers,
                **announcement(self._database.settings, before, after),
            )
            if self._archive.write(change):
                self._after_write(after, fold=True, move=change.needs_move)
                self._enrol(after, after.record.people - before.record.people)
                return after
        raise busy()

    def delete(self, game_id: str, untouched_since: int | None = None) -> bool:
        """Removes every trace of a game, and says whether it did. With a time, only if it has been idle since."""
        partition, client = self._database.partition(game_id), self._database.client
        idempotency, following = self._ties(game_id)
        summary = listing.stored_summary(self._database, game_id)
        delete = Delete(
            game_id=game_id,
            idempotency_id=idempotency or "",
            lobby_id=(client.get(partition.name(Key.lobby_of_game, game_id)) or b"").decode(),
            idle_since=untouched_since,
            **audience(self._database.settings, following),
        )
        jobs = self._database.run(delete)
        for job_id in jobs or ():  # they would expire anyway, should this process die here
            client.delete(partition.name(Key.job, job_id))
            client.publish(channel(job_id), "")
        for follower in following if jobs is not None else ():
            redact(self._database, follower, game_id)
            if follower.kind == "person" and summary:
                with suppress(*REDIS_ERRORS):  # the next reader of their list does it too
                    unenrol(self._database, follower.name, listing.place(summary["created_at"], game_id))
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

    def _enrol(self, hosted: HostedGame, people: Iterable[str]) -> None:
        with suppress(*REDIS_ERRORS):  # the write has succeeded, and its fold enrols them too
            enrol(self._database, hosted, people)

    def _ties(self, game_id: str) -> tuple[str | None, set[Follower]]:
        """A game's idempotency key and its followers, without asking the archive."""
        owner = idempotency = None
        try:
            record = decode_record(self._database.run(ReadRecord(game_id=game_id)) or b"")
            return record.idempotency, followers_of(record)
        except Archived as archived:
            owner, idempotency = archived.stub.owner, archived.stub.idempotency
        except (ValueError, KeyError, TypeError, AttributeError):  # a game without a sound record can be deleted too
            pass
        return idempotency, followers(owner, listing.people_in(listing.stored_summary(self._database, game_id)))

    def _after_write(self, hosted: HostedGame, *, fold: bool, move: bool) -> None:
        """Asks for the tasks, waits for any replicas, and only then caches the game."""
        if fold:
            self._notify(Work("games", hosted.id))
        if move:
            self._notify(Work.of_bots(hosted.id, hosted.record))
        self._log.confirm(hosted.id, hosted.position.version, hosted.position.stamp)
        self._hosted_games.remember(hosted)
