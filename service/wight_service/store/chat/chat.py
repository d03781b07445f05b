"""The latest messages of each writer in a game, and who has yet to read them."""

from collections import defaultdict
from collections.abc import Collection, Iterable

import orjson

from wight_service.errors import no_such
from wight_service.model.followers import followers_of
from wight_service.model.hosted_game import HostedGame
from wight_service.model.messages import Message, Messages
from wight_service.model.stamps import now_ms
from wight_service.store.archive.access import Archive
from wight_service.store.chat.scripts import AddMessage, MarkRead, ReadMessages
from wight_service.store.followers.announcements import audience, change_of
from wight_service.store.keys import Key, digest
from wight_service.store.server.database import Database


class Chat:
    def __init__(self, database: Database, archive: Archive) -> None:
        self._database, self._archive = database, archive

    def add(self, hosted: HostedGame, player: str | None, writers: Collection[str], text: str, key: str) -> Message:
        """Gives the new message, or a recent one that was added with the same `key`. Raises Refusal.

        It is unread for all the game's people but the `writers`, who have now read the rest too.
        """
        settings, position, following = self._database.settings, hosted.position, followers_of(hosted.record)
        add = AddMessage(
            game_id=hosted.id,
            version=position.version,
            stamp=position.stamp,
            record_version=hosted.record_version,
            key=key,
            data=orjson.dumps({"player": player, "text": text, "version": position.version, "at": now_ms()}),
            most=settings.max_messages,
            readers=[(_reader(hosted.id, each),) for each in hosted.record.people if each not in writers],
            change=orjson.dumps(change_of(hosted)),
            **audience(settings, following, following),
        )
        if (message := self._archive.write(add)) is None:
            raise no_such("game")
        return message

    def after(self, game_id: str, after: int) -> Messages:
        """Raises Refusal if there is no such game."""
        found = self._archive.read(ReadMessages(game_id=game_id, after=after))
        if found is None:
            raise no_such("game")
        return found

    def mark_read(self, game_id: str, person_id: str, message_id: int) -> None:
        self._database.run(MarkRead(game_id=game_id, reader=_reader(game_id, person_id), id=message_id))

    def unread(self, person_id: str, game_ids: Iterable[str]) -> dict[str, int]:
        """How many messages the person has yet to read, for those of the games that have any."""
        by_key, counts = defaultdict(list), {}
        for game_id in game_ids:
            by_key[self._key(game_id)].append(game_id)
        for key, ids in by_key.items():
            for game_id, stored in zip(ids, self._database.client.hmget(key, ids), strict=True):
                latest, *marks = (stored or b"0").decode().split()
                if read := dict(mark.split(":") for mark in marks).get(_reader(game_id, person_id)):
                    counts[game_id] = int(latest) - int(read)
        return counts

    def marks(self, game_id: str) -> str:
        """Who has read how far, as a backup keeps it. Empty if all have read everything."""
        return str((self._database.client.hget(self._key(game_id), game_id) or b"").decode())

    def restore_marks(self, game_id: str, marks: str) -> None:
        self._database.client.hset(self._key(game_id), game_id, marks)

    def _key(self, game_id: str) -> str:
        return self._database.partition(game_id).name(Key.unread)


def _reader(game_id: str, person_id: str) -> str:
    """Short, since it need only tell the few people of one game apart."""
    return digest(game_id, person_id)[:8]
