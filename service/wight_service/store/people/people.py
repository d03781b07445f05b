"""People as they are stored. Each request reads its person, so a signed-out token stops working everywhere at once."""

from collections.abc import Callable
from dataclasses import asdict
from functools import lru_cache
from typing import Any, TypeVar

import orjson

from wight_engine.wording import say
from wight_service.errors import busy
from wight_service.model.people import Code, Device, Person, signed_out
from wight_service.model.stamps import new_stamp
from wight_service.store.idempotency import KEPT_SECONDS, NO_KEY, Idempotency
from wight_service.store.keys import Key, digest
from wight_service.store.people.scripts import DeletePerson, SavePerson
from wight_service.store.server.database import Database
from wight_service.store.upgrades import Upgrade, latest_format, upgraded

T = TypeVar("T")

ATTEMPTS = 20


def _to_format_2(data: dict[str, Any]) -> dict[str, Any]:
    unknown = {"kind": "program", "name": None, "created_at": None, "visited_at": None}
    devices = [{"hash": each, **unknown} for each in data["hashes"]]
    added: dict[str, Any] = {"bot": False, "external_id": None, "link": None, "recovery": None, "unrevoked": []}
    return data | added | {"devices": devices}


# As for a game's record: adding a step raises the format that is written.
UPGRADES: list[Upgrade] = [_to_format_2]


def encode_person(person: Person) -> bytes:
    return orjson.dumps({**asdict(person), "format": latest_format(UPGRADES)})


@lru_cache(maxsize=1024)
def decode_person(stored: bytes) -> Person:
    """Raises Unavailable if a later release wrote it."""
    data = upgraded(stored, UPGRADES, say("a person"))
    return Person(
        id=data["id"],
        name=data["name"],
        owner=data["owner"],
        created_at=data["created_at"],
        devices=[Device(**each) for each in data["devices"]],
        repeatable=data["repeatable"],
        bot=data["bot"],
        external_id=data["external_id"],
        link=data["link"] and Code(**data["link"]),
        recovery=data["recovery"] and Code(**data["recovery"]),
        unrevoked=tuple(data["unrevoked"]),
    )


def external_digest(owner: str | None, external_id: str | None) -> str:
    """Names the key that leads from a site's user to their person, whose id must lie in its partition."""
    return digest("external", owner, external_id) if external_id else ""


class People:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, person_id: str) -> Person | None:
        return self.find_after(person_id, lambda: None)[1]

    def find_after(self, person_id: str, read: Callable[[], T]) -> tuple[T, Person | None]:
        """What `read` gives, and the person as they are after that, usually in the same round trip."""
        key = self._database.partition(person_id).name(Key.person, person_id)
        with self._database.alongside(("HGET", key, "record")) as record:
            found = read()
        return found, decode_person(stored) if (stored := record.reply()) else None

    def find_external(self, owner: str, external_id: str) -> Person | None:
        name = external_digest(owner, external_id)
        person_id = self._database.client.get(self._database.partition(name).name(Key.external, name))
        return self.find(person_id.decode()) if person_id else None

    def insert(self, person: Person, idempotency: Idempotency | None = None) -> bool:
        """Stores a new person, unless the idempotency key or their external id is taken. Says whether it did."""
        return self._save(person, "", idempotency or NO_KEY)

    def change(self, person_id: str, edit: Callable[[Person], Person]) -> Person:
        """Replaces a person with what `edit` makes of them. `edit` may refuse, and may be called again."""
        for _ in range(ATTEMPTS):
            before, record_version = self._read(person_id)
            if before is None:
                raise signed_out()
            if self._save(after := edit(before), record_version, NO_KEY):
                return after
        raise busy("person")

    def delete(self, person_id: str) -> None:
        name = self._database.client.hget(self._database.partition(person_id).name(Key.person, person_id), "external")
        self._database.run(DeletePerson(person_id=person_id, external_digest=name.decode() if name else ""))
        self._database.confirm("person", person_id, exists=False)

    def _read(self, person_id: str) -> tuple[Person | None, str]:
        key = self._database.partition(person_id).name(Key.person, person_id)
        record, record_version = self._database.client.hmget(key, "record", "mark")
        return (decode_person(record), record_version.decode()) if record else (None, "")

    def _save(self, person: Person, record_version: str, idempotency: Idempotency) -> bool:
        save = SavePerson(
            person_id=person.id,
            external_digest=external_digest(person.owner, person.external_id),
            record=encode_person(person),
            record_version=record_version,
            new_record_version=new_stamp(),
            idempotency_id=idempotency.id,
            request=idempotency.request,
            kept_seconds=KEPT_SECONDS,
        )
        return self._database.run(save)
