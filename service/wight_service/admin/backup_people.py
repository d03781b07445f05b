"""The lines of a backup for people and lobbies. They hold their records as they are stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from wight_engine.types import Json
from wight_service.admin.scan import stored_ids
from wight_service.model.lobbies import Lobby
from wight_service.model.people import Person
from wight_service.model.stamps import now_ms
from wight_service.service import Service
from wight_service.store.keys import Key
from wight_service.store.lobbies.records import decode_lobby
from wight_service.store.people.people import decode_person
from wight_service.store.people.scripts import Enrol


@dataclass(frozen=True)
class PersonLine:
    kind: ClassVar[str] = "person"
    person: Person
    places: list[str]

    @classmethod
    def parse(cls, line: Json) -> Self:
        return cls(decode_person(line["record"].encode()), [str(place) for place in line["games"]])

    def write(self, service: Service) -> None:
        service.people.insert(self.person)
        service.database.run(Enrol(person_id=self.person.id, members=[(place,) for place in self.places]))


@dataclass(frozen=True)
class LobbyLine:
    kind: ClassVar[str] = "lobby"
    lobby: Lobby

    @classmethod
    def parse(cls, line: Json) -> Self:
        return cls(decode_lobby(line["record"].encode()))

    def write(self, service: Service) -> None:
        if self.lobby.expires_at > now_ms():
            service.lobbies.insert(self.lobby, is_news=False)
            for person_id in self.lobby.people:
                service.lobbies.note(person_id, self.lobby)
            for person_id in self.lobby.invited:
                service.invitations.note(person_id, self.lobby.id)


def person_lines(service: Service) -> Iterator[Json]:
    for line in _lines(service, Key.person):
        yield line | {"games": service.personal_games.places(line["id"])}


def lobby_lines(service: Service) -> Iterator[Json]:
    return _lines(service, Key.lobby)


def _lines(service: Service, key: Key) -> Iterator[Json]:
    database = service.database
    for any_id in stored_ids(database, key.name):
        if record := database.client.hget(database.partition(any_id).name(key, any_id), "record"):
            yield {"kind": key.name, "id": any_id, "record": record.decode(errors="replace")}
