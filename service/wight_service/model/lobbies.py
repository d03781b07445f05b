"""A lobby: a table that waits for its players, and becomes a game when its last seat is taken."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from typing import NamedTuple, Self

from wight.bots.parameters import split_name
from wight.types import Control, Deadline
from wight_engine import MAX_NAME_LENGTH
from wight_engine.rules.setup import appearance
from wight_engine.types import HouseRules, Json
from wight_service.errors import Refusal
from wight_service.model import permissions
from wight_service.model.credentials import Credentials
from wight_service.model.ratings import bot_id
from wight_service.model.records import Record


@dataclass(frozen=True, slots=True)
class Member:
    person: str
    name: str


class Place(NamedTuple):
    """Who takes a seat: a person or a bot."""

    player: str
    person: str | None
    bot: str | None


@dataclass(frozen=True, slots=True)
class Lobby:
    """Its host is the key `owner`, and the person `host_person` or else a token of `host_hashes`. Where `control` is
    with the players, only the key keeps its powers in the game.

    `version` goes up with each change, and `game` is the id of its game once it has started.
    """

    id: str
    version: int
    name: str | None
    metadata: Json
    size: int
    options: Sequence[str]
    house_rules: HouseRules
    deadline: Deadline | None
    advice: bool
    control: Control
    rated: bool
    public: bool
    owner: str | None
    host_person: str | None
    host_hashes: Sequence[str]
    members: Sequence[Member]
    bots: Sequence[str]
    created_at: int
    expires_at: int
    game: str | None

    @property
    def free_seats(self) -> int:
        return self.size - len(self.members) - len(self.bots)

    @property
    def people(self) -> frozenset[str]:
        return frozenset(filter(None, [self.host_person, *(member.person for member in self.members)]))

    def has_member(self, person: str) -> bool:
        return any(member.person == person for member in self.members)

    def require_host(self, credentials: Credentials) -> None:
        """Raises Refusal unless the caller is its host."""
        permissions.require_host(self._record(()), credentials)

    def joined_by(self, member: Member) -> Self:
        if self.has_member(member.person):
            return self
        self._require_free_seat()
        return replace(self, members=[*self.members, member])

    def left_by(self, person: str) -> Self:
        if not self.has_member(person):
            return self
        self._require_free_seat()
        return replace(self, members=[member for member in self.members if member.person != person])

    def handed_on(self, old: str, new: str) -> Self:
        if self.game:
            return self
        staying = self.left_by(old).members if self.has_member(new) else self.members
        members = [Member(new, member.name) if member.person == old else member for member in staying]
        return replace(self, members=members, host_person=new if self.host_person == old else self.host_person)

    def filled_with(self, bot: str) -> Self:
        """Once the game has started there is nothing to fill, so that a repeat does no harm."""
        return replace(self, bots=[*self.bots, *[bot] * self.free_seats]) if self.free_seats else self

    def seating(self, rng: Random) -> list[Place]:
        """In random order. Of those who share a name, the first to join keeps it and the others are numbered."""
        wanted = [Place(member.name, member.person, None) for member in self.members]
        wanted += [Place(split_name(bot)[0].capitalize()[:MAX_NAME_LENGTH], None, bot) for bot in self.bots]
        places: list[Place] = []
        for name, person, bot in wanted:
            is_taken = any(appearance(name) == appearance(earlier.player) for earlier in places)
            player = _numbered(name, [each.player for each in (*wanted, *places)]) if is_taken else name
            places.append(Place(player, person, bot))
        rng.shuffle(places)
        return places

    def record_for(self, seating: Sequence[Place]) -> Record:
        """The record of its game. The seats have no tokens until someone asks for one."""
        record = self._record(seating)
        if self.control == "players":
            record = replace(record, control="players", host_person=None, host_hashes=[])
        for number, place in enumerate(seating):
            record = record.with_holder(number, place.person).with_seat(number, bot=place.bot)
        ids = [place.person or bot_id(place.bot or "") for place in seating]
        if self.rated and len(set(ids)) > 1:  # a bot may be left alone with copies of itself
            record = replace(record, rated=ids, unmoved=[place.player for place in seating])
        return replace(record.with_deadline(self.deadline), name=self.name, metadata=self.metadata, advice=self.advice)

    def _record(self, seating: Sequence[Place]) -> Record:
        record = Record.new([place.player for place in seating], {}, self.owner, None)
        return replace(record, host_person=self.host_person, host_hashes=self.host_hashes)

    def _require_free_seat(self) -> None:
        if not self.free_seats:
            raise Refusal("lobby_full", "The lobby is full, and its game has started.")


def _numbered(name: str, taken: Sequence[str]) -> str:
    seen = set(map(appearance, taken))
    names = (f"{name[: MAX_NAME_LENGTH - 2]} {number}" for number in count(2))
    return next(each for each in names if appearance(each) not in seen)
