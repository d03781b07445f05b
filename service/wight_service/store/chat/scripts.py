"""The scripts that store and read chat."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import orjson

from wight_service.model.messages import Message, Messages
from wight_service.store.archive.copies import GameCopy
from wight_service.store.followers.scripts import Announced
from wight_service.store.log.scripts import AsRead, GameRead, OnGame
from wight_service.store.script import Script, Statement


def _message(item: bytes) -> Message:
    number, _, data = item.split(b" ", 2)
    stored = orjson.loads(data)
    return Message(int(number), stored["player"], stored["text"], stored["version"], stored["at"])


@dataclass(kw_only=True)
class AddMessage(AsRead, Announced, Script[Message | None]):
    """`readers` are those for whom it will be unread."""

    waits_for_replicas = True

    change: bytes
    readers: list[tuple[str]]
    key: str
    data: bytes
    most: int

    @property
    def writer(self) -> bytes:
        """How the `data` of each of this writer's messages starts."""
        return self.data[: self.data.index(b',"text":') + 1]

    def parse(self, reply: Any) -> Message | None:
        return None if reply is None else _message(reply)


@dataclass(kw_only=True)
class MarkRead(OnGame, Statement):
    waits_for_replicas = True

    reader: str
    id: int


@dataclass(kw_only=True)
class ReadMessages(GameRead[Messages | None]):
    after: int

    def parse(self, reply: Any) -> Messages | None:
        return None if reply is None else Messages(self._unread(map(_message, reply[1])), reply[0])

    def from_copy(self, copy: GameCopy) -> Messages:
        kept = [_message(item) for name, _, _, item in copy.extras if name == b"messages"]
        return Messages(self._unread(kept), kept[-1].id if kept else 0)

    def _unread(self, messages: Iterable[Message]) -> list[Message]:
        return [each for each in messages if each.id > self.after]
