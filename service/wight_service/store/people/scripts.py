"""The scripts that store people."""

from dataclasses import dataclass

from wight_service.store.script import Idempotent, Predicate, Statement


@dataclass(kw_only=True)
class OnPerson:
    person_id: str

    @property
    def home(self) -> str:
        return self.person_id


@dataclass(kw_only=True)
class SavePerson(OnPerson, Idempotent, Predicate):
    waits_for_replicas = True

    external_digest: str
    record: bytes
    record_version: str
    new_record_version: str


@dataclass(kw_only=True)
class DeletePerson(OnPerson, Statement):
    external_digest: str


@dataclass(kw_only=True)
class Enrol(OnPerson, Predicate):
    members: list[tuple[str]]


@dataclass(kw_only=True)
class ListBot(Predicate):
    waits_for_replicas = True

    person_id: str
    sender: str
    entry: bytes
    online_ms: int
    kept_ms: int
    most: int
    most_of_sender: int


@dataclass(kw_only=True)
class UnlistBot(Statement):
    waits_for_replicas = True

    person_id: str
