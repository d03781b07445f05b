"""A game's record: all that is true of it besides the log. Changing it never changes `version`."""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self, Unpack

from wight.types import Control, Deadline, ProposalType
from wight_engine.rules.setup import appearance
from wight_engine.types import Json
from wight_engine.wording import say
from wight_service.errors import Refusal, invalid_field, no_such
from wight_service.model.deadlines import Clock
from wight_service.model.proposals import Proposal
from wight_service.model.seats import Orders, Resignation, Seat, SeatChange
from wight_service.model.stamps import now_ms
from wight_service.model.tokens import Tokens, hash_of, new_token, with_token


@dataclass(frozen=True, slots=True)
class Record:
    """`owner` names the API key that made the game, and `idempotency` the key that makes its creation repeatable.

    `ended_early_version` is the version at which the players stopped, with the scores as they stood. If that was
    on this service, the game is also `ended`, and takes no more moves. `host_person` is the id of the person who is
    host, and `changed_at` is when the `public` part last changed. `co_hosts` are the people who have shown a host's
    token.

    A game whose `control` is with the players has no `host_person`. Its `owner` keeps a host's powers, as its arbiter.
    A game is `timed` unless an earlier release began it, whose snapshots do not know the time used.

    `forked_at` is the last version that a fork copied. Without `advice`, a game gets none while it is active, and a
    fork of it gets none while any game of `advice_awaits` is.

    In a rated game, `rated` has the id under which each seat is rated. That never changes, whoever comes to hold the
    seat. `unmoved` has its players who made no move before the first resignation, not even one that was undone.

    No field has a default, so that mypy finds each place that must learn of a new one.
    """

    owner: str | None
    created_at: int
    seats: Sequence[Seat]
    host_hashes: Sequence[str]
    abandoned: bool
    idempotency: str | None
    ended_early_version: int | None
    ended: bool
    host_person: str | None
    co_hosts: Sequence[str]
    name: str | None
    metadata: Json
    changed_at: int
    clock: Clock | None
    forked_at: int | None
    advice: bool
    advice_awaits: Sequence[str]
    control: Control
    proposal: Proposal | None
    resignations: Sequence[Resignation]
    timed: bool
    rated: Sequence[str]
    unmoved: Sequence[str]

    @classmethod
    def new(cls, players: Sequence[str], bots: Mapping[str, str], owner: str | None, idempotency: str | None) -> Self:
        """Raises Refusal if a bot is given for someone who is not playing."""
        bot_of = {_player_named(name, players): bot for name, bot in bots.items()}
        if len(bot_of) < len(bots):
            message = say("bots: Two of the keys are the same player.")
            raise Refusal("invalid_request", message, errors={"bots": [say("Each player may be named once.")]})
        seats = [Seat.new(name, bot_of.get(name)) for name in players]
        now = now_ms()
        return cls(
            owner,
            now,
            seats,
            host_hashes=[],
            abandoned=False,
            idempotency=idempotency,
            ended_early_version=None,
            ended=False,
            host_person=None,
            co_hosts=[],
            name=None,
            metadata={},
            changed_at=now,
            clock=None,
            forked_at=None,
            advice=True,
            advice_awaits=[],
            control="host",
            proposal=None,
            resignations=[],
            timed=True,
            rated=[],
            unmoved=[],
        )

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise no_such("seat")
        return self.seats[number]

    def seat_of(self, player: str | None) -> Seat | None:
        for seat in self.seats:
            if seat.player == player:
                return seat
        return None

    @property
    def people(self) -> frozenset[str]:
        """The ids of the people whose game this is: its host, and those who hold its seats."""
        return frozenset([*self.hosts, *(person for seat in self.seats for person in seat.holders)])

    @property
    def hosts(self) -> Sequence[str]:
        return [self.host_person, *self.co_hosts] if self.host_person else self.co_hosts

    def players_of(self, person: str) -> tuple[str, ...]:
        return tuple(seat.player for seat in self.seats if person in seat.holders)

    @property
    def public(self) -> object:
        """What any reader sees. Standing orders and tokens are left out, so that nothing gives away their changes."""
        seats = [(seat.display_name, seat.bot, seat.stand_in, seat.holders, seat.metadata) for seat in self.seats]
        control = self.control, self.proposal, self.resignations, [seat.handed_over for seat in self.seats]
        return self.abandoned, self.ended, self.name, self.metadata, self.clock, seats, control, self.hosts

    @property
    def display_names(self) -> dict[str, str]:
        """What to call each player. A display name that could pass for another seat is followed by the player's."""
        names = {}
        for seat in self.seats:
            others = [(other.player, other.display_name or "") for other in self.seats if other is not seat]
            name = seat.display_name or seat.player
            is_taken = any(appearance(name) == appearance(each) for pair in others for each in pair)
            names[seat.player] = f"{name} ({seat.player})" if is_taken and name != seat.player else name
        return names

    @property
    def is_closed(self) -> bool:
        """Whether the game was abandoned or ended."""
        return self.abandoned or self.ended

    @property
    def has_arbiter(self) -> bool:
        """A host who was deleted may have left a token."""
        return bool(self.owner or (self.control == "players" and (self.host_hashes or self.co_hosts)))

    @property
    def is_rated(self) -> bool:
        """A game that is resigned or ended before every seat has moved goes on, or stays, as one that is not."""
        return bool(self.rated) and not (self.unmoved and (self.resignations or self.ended))

    @property
    def has_rated_bots(self) -> bool:
        return self.is_rated and any(seat.bot and not self.has_resigned(seat.player) for seat in self.seats)

    @property
    def still_playing(self) -> list[str]:
        """Those who have neither resigned nor a bot in their seat. A late player is among them."""
        return [seat.player for seat in self.seats if not seat.bot and not self.has_resigned(seat.player)]

    def has_resigned(self, player: str | None) -> bool:
        return any(each.player == player for each in self.resignations)

    def voters(self, proposed: ProposalType) -> list[str]:
        """Who must agree. A game's history also belongs to those who have left it."""
        return [seat.player for seat in self.seats if seat.is_held] if proposed == "delete" else self.still_playing

    def awaited_by(self, proposal: Proposal) -> list[str]:
        return [player for player in self.voters(proposal.type) if player not in proposal.agreed]

    @property
    def has_people(self) -> bool:
        return any(not seat.playing_bot for seat in self.seats)

    @property
    def needs_workers(self) -> bool:
        return any(self.moves_for(seat.player) for seat in self.seats)

    def moves_for(self, player: str | None) -> bool:
        """Whether a worker may have to move when it is this player's turn."""
        seat = self.seat_of(player)
        return seat is not None and bool(seat.playing_bot or seat.orders) and not self.is_closed

    def with_seat(self, number: int, **changes: Unpack[SeatChange]) -> Self:
        changed = replace(self.seat(number), **changes)
        return replace(self, seats=[changed if seat.player == changed.player else seat for seat in self.seats])

    def with_only_token(self, number: int, token: str) -> Self:
        """Whoever has the token is the seat's new holder."""
        return self.with_holder(number, None).with_seat(number, hashes=[hash_of(token)])

    def with_people(self, people: Mapping[str, str]) -> Self:
        """Seats people by player. Raises Refusal for one who is not playing, or is a bot."""
        record, players = self, [seat.player for seat in self.seats]
        for name, person in people.items():
            seat = record.seat(number := players.index(_player_named(name, players, "people")))
            if seat.bot or seat.person:
                raise invalid_field("people", say("Each seat takes one bot or one person."))
            record = record.with_holder(number, person, opened=False)
        return record

    def with_holder(self, number: int, person: str | None, opened: bool = True) -> Self:
        """A new holder inherits no standing orders, no stand-in, and no agreement to a proposal."""
        if person and person == self.seat(number).person:
            return self
        record, opened = replace(self, proposal=None).with_seat(number, co_holders=[]), opened and bool(person)
        return record.with_seat(number, person=person, orders=Orders(), stand_in=None, lapse=None, opened=opened)

    def with_bot(self, number: int, bot: str | None, handed_over: bool) -> Self:
        """Any proposal lapses if other players now have a say."""
        record = self.with_seat(number, bot=bot, stand_in=None, handed_over=handed_over and bot is not None)
        return record if record.still_playing == self.still_playing else replace(record, proposal=None)

    def opened_by(self, players: Collection[str | None]) -> Self:
        """With these players' seats opened: the same object if they are already."""
        record = self
        for number, seat in enumerate(self.seats):
            if not seat.opened and seat.player in players:
                record = record.with_seat(number, opened=True)
        return record

    def after_move_of(self, player: str | None) -> Self:
        """The same object unless it is their first in a rated game."""
        if player not in self.unmoved or self.resignations:
            return self
        return replace(self, unmoved=[each for each in self.unmoved if each != player])

    def with_deadline(self, deadline: Deadline | None) -> Self:
        """Another deadline starts the clock again. One that seats no stand-ins sends those that there are away."""
        if deadline == (self.clock and self.clock.deadline):
            return self
        clock = Clock.start(deadline)
        return replace(self if clock and clock.stand_in else self.without_stand_ins(), clock=clock)

    def without_stand_ins(self) -> Self:
        return replace(self, seats=[replace(seat, stand_in=None) for seat in self.seats])

    def after_return_of(self, player: str | None) -> Self:
        """Without this player's stand-in: the same object if there is none."""
        seat = self.seat_of(player)
        return self.with_seat(self.seats.index(seat), stand_in=None) if seat and seat.stand_in else self

    def with_tokens(self, tokens: Tokens) -> Self:
        seats = [replace(seat, hashes=with_token(seat.hashes, tokens.seats.get(seat.player))) for seat in self.seats]
        return replace(self, seats=seats, host_hashes=with_token(self.host_hashes, tokens.host))

    def new_tokens(self) -> Tokens:
        """For the host, and each seat that neither a bot plays, nor a person who has needed none."""
        seats = [seat for seat in self.seats if not seat.bot and (seat.hashes or not seat.person)]
        return Tokens(new_token(), {seat.player: new_token() for seat in seats})


def _player_named(name: str, players: Sequence[str], field: str = "bots") -> str:
    """An accent may be one character with its letter or a character of its own, as the keyboard chose."""
    if name in players:
        return name
    for player in players:
        if unicodedata.normalize("NFC", player) == unicodedata.normalize("NFC", name):
            return player
    message = say("{field}: {name} is not one of the players.", field=field, name=repr(name))
    raise Refusal("invalid_request", message, errors={field: [say("Each key must be one of the players.")]})
