"""A game's record: all that is true of it besides the log. Changing it never changes `version`."""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

import orjson

from wight_service.errors import Refusal, no_such, too_new
from wight_service.model.entries import By
from wight_service.store.codec import FORMAT
from wight_service.store.database import now_ms

# A repeated creation adds tokens, since the client may yet receive the earlier answer.
TOKENS_KEPT = 8


@dataclass(frozen=True, slots=True)
class Orders:
    """A seat's standing orders."""

    pass_when_forced: bool = False
    run: Literal["revenue", "total"] | None = None
    pass_stock_round: bool = False
    buy_until_floated: str | None = None

    def __bool__(self) -> bool:
        return self.pass_when_forced or self.run is not None or self.for_stock_round

    @property
    def for_stock_round(self) -> bool:
        return self.pass_stock_round or self.buy_until_floated is not None


@dataclass(frozen=True, slots=True)
class Seat:
    player: str
    display_name: str | None = None
    bot: str | None = None
    orders: Orders = field(default_factory=Orders)
    hashes: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Caller:
    """Who acts: the host, with no seat of their own, or a person, bot or standing order for one player."""

    by: By
    player: str | None = None

    def acts_for(self, player: str | None) -> bool:
        return self.by == "host" or self.player == player


HOST = Caller("host")


@dataclass(frozen=True, slots=True)
class Tokens:
    """Shown once, and never stored."""

    host: str
    seats: dict[str, str]


@dataclass(frozen=True, slots=True)
class Record:
    owner: str | None
    created_at: int
    seats: Sequence[Seat]
    host_hashes: Sequence[str] = ()
    abandoned: bool = False
    idempotency: str | None = None
    format: int = FORMAT

    @classmethod
    def new(cls, players: Sequence[str], bots: Mapping[str, str], owner: str | None, idempotency: str | None) -> Self:
        """Raises Refusal if a bot is given for someone who is not playing."""
        if strangers := [name for name in bots if name not in players]:
            message = f"bots: {strangers[0]!r} is not one of the players."
            raise Refusal("invalid_request", message, errors={"bots": ["Each key must be one of the players."]})
        return cls(owner, now_ms(), [Seat(name, bot=bots.get(name)) for name in players], idempotency=idempotency)

    @classmethod
    def from_json(cls, text: bytes) -> Self:
        """Raises Unavailable if a later release wrote it."""
        data = orjson.loads(text)
        if data["format"] > FORMAT:
            raise too_new(f"a game of storage format {data['format']}")
        seats = [Seat(**seat | {"orders": Orders(**seat["orders"])}) for seat in data["seats"]]
        return cls(**data | {"seats": seats})

    def to_json(self) -> bytes:
        return orjson.dumps(self)

    def identify(self, token: str | None) -> Caller:
        """Raises Refusal unless the token is one of this game's."""
        if token is None:
            raise Refusal("token_required", "Send a seat's or the host's token as `Authorization: Bearer <token>`.")
        hashed = _hash(token)
        if hashed in self.host_hashes:
            return HOST
        for seat in self.seats:
            if hashed in seat.hashes:
                return Caller("seat", seat.player)
        raise Refusal("unknown_token", "That token is not one of this game's. It may have been replaced.")

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise no_such("seat")
        return self.seats[number]

    def seat_of(self, player: str | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.player == player), None)

    @property
    def needs_workers(self) -> bool:
        return any(self.moves_for(seat.player) for seat in self.seats)

    def moves_for(self, player: str | None) -> bool:
        """Whether a worker may have to move when it is this player's turn."""
        seat = self.seat_of(player)
        return seat is not None and bool(seat.bot or seat.orders) and not self.abandoned

    def with_seat(self, number: int, **changes: Any) -> Self:
        changed = replace(self.seat(number), **changes)
        return replace(self, seats=[changed if seat.player == changed.player else seat for seat in self.seats])

    def with_only_token(self, number: int, token: str) -> Self:
        return self.with_seat(number, hashes=[_hash(token)])

    def with_tokens(self, tokens: Tokens) -> Self:
        seats = [replace(seat, hashes=_adding(seat.hashes, tokens.seats.get(seat.player))) for seat in self.seats]
        return replace(self, seats=seats, host_hashes=_adding(self.host_hashes, tokens.host))

    def new_tokens(self) -> Tokens:
        """For the host, and each seat that a person plays."""
        return Tokens(new_token(), {seat.player: new_token() for seat in self.seats if not seat.bot})


def new_token() -> str:
    # The prefix lets scanners know a leaked token, and keeps it from starting with the dash of a flag.
    return f"wt_{secrets.token_urlsafe(24)}"


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="backslashreplace")).hexdigest()


def _adding(hashes: Sequence[str], token: str | None) -> Sequence[str]:
    if token is None or _hash(token) in hashes:
        return hashes
    return [*hashes, _hash(token)][-TOKENS_KEPT:]
