"""A lobby: a table that waits for its players, and becomes a game when its last seat is taken."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from typing import NamedTuple, Self

from wight.bots.parameters import split_name
from wight.types import Control, Deadline, InvitationStatus
from wight_engine import MAX_NAME_LENGTH
from wight_engine.rules.setup import appearance
from wight_engine.types import HouseRules, Json
from wight_engine.wording import say
from wight_schemas.lobbies import MAX_INVITED
from wight_service.errors import Refusal
from wight_service.model import permissions
from wight_service.model.credentials import Credentials
from wight_service.model.ratings import bot_id
from wight_service.model.records import Record

FEWEST_PLAYERS = 2
REMOVED_KEPT = 50


@dataclass(frozen=True, slots=True)
class Member:
    person: str
    name: str


@dataclass(frozen=True, slots=True)
class Invitation:
    """It stays once it is answered, so that nobody is told twice of one lobby."""

    person: str
    name: str
    status: InvitationStatus = "open"


class Place(NamedTuple):
    """Who takes a seat: a person or a bot."""

    player: str
    person: str | None
    bot: str | None


@dataclass(frozen=True, slots=True)
class Lobby:
    """Its host is the key `owner`, and the person `host_person` or else a token of `host_hashes`. Where `control` is
    with the players, only the key keeps its powers in the game.

    `version` goes up with each change, and `game` is the id of its game once it has started. Those who were
    `removed` may join only if they are invited. `rematch_of` is the id of an earlier game.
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
    invitations: Sequence[Invitation]
    removed: Sequence[str]
    rematch_of: str | None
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

    @property
    def invited(self) -> list[str]:
        """Those whose invitations are open."""
        return [each.person for each in self.invitations if each.status == "open" and self.free_seats]

    def is_known_to(self, credentials: Credentials) -> bool:
        """Whether the caller is its host, a member or invited. A stranger may read it, but not who was invited."""
        if credentials.person in self.people or credentials.person in self.invited:
            return True
        with suppress(Refusal):
            self.require_host(credentials)
            return True
        return False

    def has_member(self, person: str) -> bool:
        return any(member.person == person for member in self.members)

    def require_host(self, credentials: Credentials) -> None:
        """Raises Refusal unless the caller is its host."""
        permissions.require_host(self._record(()), credentials)

    def joined_by(self, member: Member) -> Self:
        if self.has_member(member.person):
            return self
        self._require_free_seat()
        if member.person in self.removed:
            raise Refusal("removed", say("The host has removed you from this lobby."))
        return replace(self, members=[*self.members, member])._answered(member.person, "accepted")

    def left_by(self, person: str) -> Self:
        if not self.has_member(person):
            return self
        self._require_free_seat()
        members = [member for member in self.members if member.person != person]
        return replace(self, members=members)._answered(person, "declined")

    def inviting(self, people: Sequence[Invitation]) -> Self:
        """Those who are in it, are invited or have declined stay as they are."""
        lobby = self
        for new in people:
            old = next((each for each in lobby.invitations if each.person == new.person), None)
            if not lobby.has_member(new.person) and (old is None or old.status == "withdrawn"):
                lobby._require_free_seat()
                others = [each for each in lobby.invitations if each is not old]
                removed = [each for each in lobby.removed if each != new.person]
                lobby = replace(lobby, invitations=[*others, new], removed=removed)
        if len(lobby.invitations) > MAX_INVITED:
            raise Refusal("too_many_invitations", say("A lobby may invite {most} people.", most=MAX_INVITED))
        return lobby

    def declined_by(self, person: str) -> Self:
        return self._answered(person, "declined") if person in self.invited else self

    def without(self, person: str) -> Self:
        """A member is removed, or an invitation withdrawn. The host themself merely leaves."""
        if person == self.host_person or not (self.has_member(person) or person in self.invited):
            return self.left_by(person)
        lobby = self.left_by(person)._answered(person, "withdrawn")
        return replace(lobby, removed=[*self.removed, person][-REMOVED_KEPT:])

    def shrunk(self) -> Self:
        """Without its free seats, so that it starts."""
        if (size := self.size - self.free_seats) < FEWEST_PLAYERS:
            raise Refusal("too_few_players", say("A game takes at least two players."))
        return replace(self, size=size)

    def handed_on(self, old: str, new: str) -> Self:
        if self.game:
            return self
        staying = self.left_by(old).members if self.has_member(new) else self.members
        members = [Member(new, member.name) if member.person == old else member for member in staying]
        invitations = [each for each in self.invitations if each.person != new or old not in self.invited]
        invitations = [replace(each, person=new) if each.person == old else each for each in invitations]
        host = new if self.host_person == old else self.host_person
        lobby = replace(self, members=members, host_person=host, invitations=invitations)
        return lobby._answered(new, "accepted") if lobby.has_member(new) else lobby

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

    def _answered(self, person: str, status: InvitationStatus) -> Self:
        changed = [replace(each, status=status) if each.person == person else each for each in self.invitations]
        return replace(self, invitations=changed)

    def _require_free_seat(self) -> None:
        if not self.free_seats:
            raise Refusal("lobby_full", say("The lobby is full, and its game has started."))


def _numbered(name: str, taken: Sequence[str]) -> str:
    seen = set(map(appearance, taken))
    names = (f"{name[: MAX_NAME_LENGTH - 2]} {number}" for number in count(2))
    return next(each for each in names if appearance(each) not in seen)
