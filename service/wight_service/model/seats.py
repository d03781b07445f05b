"""A seat, and the standing orders that it may hold."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Self, TypedDict

from wight_engine.types import Goal, Json


@dataclass(frozen=True, slots=True)
class Orders:
    """A seat's standing orders. It is false if none is on."""

    pass_when_forced: bool = False
    run: Goal | None = None
    pass_stock_round: bool = False
    buy_until_floated: str | None = None

    def __bool__(self) -> bool:
        return self.pass_when_forced or self.run is not None or self.for_stock_round

    @property
    def for_stock_round(self) -> bool:
        return self.pass_stock_round or self.buy_until_floated is not None

    @property
    def names(self) -> list[str]:
        """Those that are on."""
        return [name for name, value in asdict(self).items() if value]


@dataclass(frozen=True, slots=True)
class Lapse:
    """Orders that ended by themselves at a version: through that entry's `event`, by index, or through a rewind."""

    orders: Sequence[str]
    version: int
    event: int | None


@dataclass(frozen=True, slots=True)
class Resignation:
    """Made at a version. It is no entry of the log, so no rewind takes it back."""

    player: str
    version: int


@dataclass(frozen=True, slots=True)
class Seat:
    """`person` is the id of the person who holds it, and `stand_in` the bot that plays while they are late. It is
    `opened` once someone has used its token, taken it as a person or moved for it, and has no deadline until then.
    It is `handed_over` if its own player chose its `bot`. `proposals` counts those that it has made. Its
    `co_holders` are further people who act for it.

    No field has a default, so that mypy finds each place that must learn of a new one.
    """

    player: str
    display_name: str | None
    bot: str | None
    orders: Orders
    hashes: Sequence[str]
    person: str | None
    co_holders: Sequence[str]
    metadata: Json
    stand_in: str | None
    lapse: Lapse | None
    opened: bool
    handed_over: bool
    proposals: int

    @classmethod
    def new(cls, player: str, bot: str | None) -> Self:
        return cls(
            player,
            display_name=None,
            bot=bot,
            orders=Orders(),
            hashes=[],
            person=None,
            co_holders=[],
            metadata={},
            stand_in=None,
            lapse=None,
            opened=False,
            handed_over=False,
            proposals=0,
        )

    @property
    def playing_bot(self) -> str | None:
        return self.bot or self.stand_in

    @property
    def holders(self) -> list[str]:
        return [self.person, *self.co_holders] if self.person else []

    @property
    def is_held(self) -> bool:
        """Whether a person or a token can act for it."""
        return bool(self.person or self.hashes)


class SeatChange(TypedDict, total=False):
    """What is left out stays as it is."""

    display_name: str | None
    bot: str | None
    orders: Orders
    hashes: Sequence[str]
    person: str | None
    co_holders: Sequence[str]
    metadata: Json
    stand_in: str | None
    lapse: Lapse | None
    opened: bool
    handed_over: bool
    proposals: int
