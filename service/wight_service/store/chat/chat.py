"""The latest messages of each writer in a game."""

import orjson

from wight_service.errors import no_such
from wight_service.model.hosted_game import HostedGame
from wight_service.model.messages import Message, Messages
from wight_service.model.stamps import now_ms
from wight_service.store.archive.access import Archive
from wight_service.store.chat.scripts import AddMessage, ReadMessages
from wight_service.store.server.database import Database


class Chat:
    """Each call raises Refusal if there is no such game."""

    def __init__(self, database: Database, archive: Archive) -> None:
        self._database, self._archive = database, archive

    def add(self, hosted: HostedGame, player: str | None, text: str, key: str) -> Message:
        """Gives the new message, or a recent one that was added with the same `key`."""
        data = orjson.dumps({"player": player, "text": text, "version": hosted.position.version, "at": now_ms()})
        most = self._database.settings.max_messages
        message = self._archive.write(AddMessage(game_id=hosted.id, key=key, data=data, most=most))
        if message is None:
            raise no_such("game")
        return message

    def after(self, game_id: str, after: int) -> Messages:
        found = self._archive.read(ReadMessages(game_id=game_id, after=after))
        if found is None:
            raise no_such("game")
        return found
