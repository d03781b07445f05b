"""Everything that changes in a game. It is small and flat, because search bots copy it at every step.

Tuples and the board are replaced, never changed, so a copy may share them.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from wight_engine.board.board import Board
from wight_engine.box.companies import SHARES, Charter
from wight_engine.box.trains import Phase, Train
from wight_engine.options import Rules
from wight_engine.types import Ending, Event, RoundKind, Step

# The points between steps, at which nobody is asked. No game rests at one between two commands.
Interlude = Literal["before_run", "end_of_turn", "next_corporation"]
Stage = Literal[Step, Interlude, "over"]


@dataclass(slots=True, eq=False)
class Player:
    seat: int
    name: str
    cash: int
    privates: tuple[str, ...] = ()

    @property
    def account(self) -> str:
        return f"player:{self.name}"

    def copy(self) -> "Player":
        return Player(self.seat, self.name, self.cash, self.privates)


@dataclass(slots=True, eq=False)
class Corporation:
    id: str
    charter: Charter
    held: list[int]  # shares, by seat
    ipo: int = SHARES
    market: int = 0
    president: int | None = None  # a seat
    par: int = 0  # 0 until it is started, like the price
    price: int = 0
    cash: int = 0
    trains: tuple[Train, ...] = ()  # smallest first
    revenue: int = 0  # of its latest run
    paid_out: int = 0  # at its latest dividend step
    floated: bool = False
    operated: bool = False
    insolvent: bool = False
    bankrupt: bool = False
    nationalised: bool = False

    @property
    def account(self) -> str:
        return f"corporation:{self.id}"

    @property
    def in_receivership(self) -> bool:
        return self.president is None and self.par > 0

    def copy(self) -> "Corporation":
        return Corporation(
            self.id, self.charter, self.held.copy(), self.ipo, self.market, self.president, self.par, self.price,
            self.cash, self.trains, self.revenue, self.paid_out, self.floated, self.operated, self.insolvent,
            self.bankrupt, self.nationalised,
        )  # fmt: skip


class Auction(NamedTuple):
    items: tuple[str, ...]
    opener: int
    passed: tuple[int, ...] = ()
    bid: int = 0
    bidder: int | None = None


class TrainRequest(NamedTuple):
    seller: str
    train: str
    price: int


@dataclass(slots=True, eq=False)
class State:
    rules: Rules
    players: list[Player]
    corporations: dict[str, Corporation]
    board: Board
    phase: Phase
    auction: Auction
    events: list[Event]  # of the command being applied

    round: RoundKind = "auction"
    turn: int = 1
    number: int = 1
    step: Stage = "bid"
    seat: int = 0  # whose turn it is, in the auction and in a stock round
    acting: str = ""  # the corporation whose turn it is, or that must lay its home tile
    priority: int = 0
    market_order: tuple[str, ...] = ()
    bank_privates: tuple[str, ...] = ()
    trains_sold: int = 0
    discarded: tuple[Train, ...] = ()
    building_closed: bool = False
    nationalisation: bool = False
    ending: Ending | None = None  # why the game will end, or has

    # The stock round, and the player's turn in it
    passes: int = 0
    bankruptcies: tuple[str, ...] = ()
    sold_in_round: tuple[tuple[int, str], ...] = ()  # seat, and corporation or private
    sold_in_turn: tuple[str, ...] = ()
    bought: str = ""  # a private, a corporation that was started, or "share"

    # The operating round, and the corporation's turn in it
    operating_rounds: int = 1
    operating_order: tuple[str, ...] = ()
    tiles_laid: int = 0
    subsidy: int = 0
    request: TrainRequest | None = None
    declined: tuple[TrainRequest, ...] = ()

    def copy(self) -> "State":
        return State(
            self.rules, [player.copy() for player in self.players],
            {name: corporation.copy() for name, corporation in self.corporations.items()},
            self.board, self.phase, self.auction, [],
            self.round, self.turn, self.number, self.step, self.seat, self.acting, self.priority, self.market_order,
            self.bank_privates, self.trains_sold, self.discarded, self.building_closed, self.nationalisation,
            self.ending,
            self.passes, self.bankruptcies, self.sold_in_round, self.sold_in_turn, self.bought,
            self.operating_rounds, self.operating_order, self.tiles_laid, self.subsidy, self.request, self.declined,
        )  # fmt: skip

    def record(self, event: Event) -> None:
        self.events.append(event)

    def seat_after(self, seat: int) -> int:
        return (seat + 1) % len(self.players)

    def seats_from(self, first: int) -> list[int]:
        """Every seat, in turn order."""
        return [*range(first, len(self.players)), *range(first)]

    def director(self, corporation: Corporation) -> Player:
        """Who acts for a corporation: its president or, in receivership, the priority player."""
        return self.players[self.priority if corporation.president is None else corporation.president]

    def to_act(self) -> Player:
        if self.request:
            return self.director(self.corporations[self.request.seller])
        return self.director(self.corporations[self.acting]) if self.acting else self.players[self.seat]
