"""A game's record: all that is true of it besides the log. Changing it never changes `version`."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self, Unpack

from wight_service.errors import Refusal, no_such
from wight_service.model.seats import Seat, SeatChange
from wight_service.model.stamps import now_ms
from wight_service.model.tokens import Tokens, hash_of, new_token, with_token


@dataclass(frozen=True, slots=True)
class Record:
    """`owner` names the API key that made the game, and `idempotency` the key that makes its creation repeatable.

    `ended_early_version` is the version at which the players stopped, with the scores as they stood.

    No field has a default, so that mypy finds each place that must learn of a new one.
    """

    owner: str | None
    created_at: int
    seats: Sequence[Seat]
    host_hashes: Sequence[str]
    abandoned: bool
    idempotency: str | None
    ended_early_version: int | None

    @classmethod
    def new(cls, players: Sequence[str], bots: Mapping[str, str], owner: str | None, idempotency: str | None) -> Self:
        """Raises Refusal if a bot is given for someone who is not playing."""
        bot_of = {_player_named(name, players): bot for name, bot in bots.items()}
        if len(bot_of) < len(bots):
            message = "bots: Two of the keys are the same player."
            raise Refusal("invalid_request", message, errors={"bots": ["Each player may be named once."]})
        seats = [Seat.new(name, bot_of.get(name)) for name in players]
        return cls(
            owner, now_ms(), seats, host_hashes=[], abandoned=False, idempotency=idempotency, ended_early_version=None
        )

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise no_such("seat")
        return self.seats[number]

    def seat_of(self, player: str | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.player == player), None)

    @property
    def has_people(self) -> bool:
        return any(not seat.bot for seat in self.seats)

    @property
    def needs_workers(self) -> bool:
        return any(self.moves_for(seat.player) for seat in self.seats)

    def moves_for(self, player: str | None) -> bool:
        """Whether a worker may have to move when it is this player's turn."""
        seat = self.seat_of(player)
        return seat is not None and bool(seat.bot or seat.orders) and not self.abandoned

    def with_seat(self, number: int, **changes: Unpack[SeatChange]) -> Self:
        changed = replace(self.seat(number), **changes)
        return replace(self, seats=[changed if seat.player == changed.player else seat for seat in self.seats])

    def with_only_token(self, number: int, token: str) -> Self:
        return self.with_seat(number, hashes=[hash_of(token)])

    def with_tokens(self, tokens: Tokens) -> Self:
        seats = [replace(seat, hashes=with_token(seat.hashes, tokens.seats.get(seat.player))) for seat in self.seats]
        return replace(self, seats=seats, host_hashes=with_token(self.host_hashes, tokens.host))

    def new_tokens(self) -> Tokens:
        """For the host, and each seat that a person plays."""
        return Tokens(new_token(), {seat.player: new_token() for seat in self.seats if not seat.bot})


def _player_named(name: str, players: Sequence[str]) -> str:
    """An accent may be one character with its letter or a character of its own, as the keyboard chose."""
    if name in players:
        return name
    for player in players:
        if unicodedata.normalize("NFC", player) == unicodedata.normalize("NFC", name):
            return player
    message = f"bots: {name!r} is not one of the players."
    raise Refusal("invalid_request", message, errors={"bots": ["Each key must be one of the players."]})
