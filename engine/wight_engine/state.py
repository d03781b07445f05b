"""Everything that changes in a game. It is small and flat, because search bots copy it at every step.

Tuples, the auction and the board are replaced, never changed, so a copy may share them. These are plain classes,
because the constructor of a dataclass is not compiled.
"""

from typing import Literal, NamedTuple

from wight_engine.board.board import Board
from wight_engine.box.companies import SHARES, Charter
from wight_engine.box.switches import Rules
from wight_engine.box.trains import Phase, Train
from wight_engine.log import Log
from wight_engine.types import Ending, RoundKind, Step

# The points between steps, at which nobody is asked. No game rests at one between two commands.
Interlude = Literal["before_run", "end_of_turn", "next_corporation"]
Stage = Literal[Step, Interlude, "over"]


class Purse:
    """Whoever can pay and be paid."""

    cash: int

    @property
    def account(self) -> str:
        raise NotImplementedError


class Player(Purse):
    def __init__(self, seat: int, name: str, cash: int, privates: tuple[str, ...] = ()) -> None:
        self.seat = seat
        self.name = name
        self.cash = cash
        self.privates = privates

    @property
    def account(self) -> str:
        return f"player:{self.name}"

    def copy(self) -> "Player":
        return Player(self.seat, self.name, self.cash, self.privates)


class Corporation(Purse):
    def __init__(self, id: str, charter: Charter, held: list[int]) -> None:
        self.id = id
        self.charter = charter
        self.held = held  # shares, by seat
        self.cash = 0
        self.ipo = SHARES
        self.market = 0
        self.president: int | None = None  # a seat
        self.par = 0  # 0 until it is started, like the price
        self.price = 0
        self.trains: tuple[Train, ...] = ()  # smallest first
        self.revenue = 0  # of its latest run
        self.paid_out = 0  # at its latest dividend step
        self.floated = False
        self.operated = False
        self.insolvent = False
        self.bankrupt = False
        self.nationalised = False

    @property
    def account(self) -> str:
        return f"corporation:{self.id}"

    @property
    def in_receivership(self) -> bool:
        return self.president is None and self.par > 0

    def is_led_by(self, seat: int) -> bool:
        return self.president is not None and self.president == seat

    def copy(self) -> "Corporation":
        new = Corporation(self.id, self.charter, self.held.copy())
        new.ipo, new.market, new.president = self.ipo, self.market, self.president
        new.par, new.price, new.cash = self.par, self.price, self.cash
        new.trains, new.revenue, new.paid_out = self.trains, self.revenue, self.paid_out
        new.floated, new.operated, new.insolvent = self.floated, self.operated, self.insolvent
        new.bankrupt, new.nationalised = self.bankrupt, self.nationalised
        return new


class Auction:
    def __init__(
        self, items: tuple[str, ...], opener: int, passed: tuple[int, ...] = (), bid: int = 0, bidder: int | None = None
    ) -> None:
        self.items = items
        self.opener = opener
        self.passed = passed
        self.bid = bid
        self.bidder = bidder


class TrainRequest(NamedTuple):
    seller: str
    train: str
    price: int


class State:
    # With so many fields, Python finds them quickly only in slots.
    __slots__ = (
        "acting", "actor", "all_corporations", "auction", "bank_privates", "bankruptcies", "board", "bought",
        "building_closed", "corporations", "declined", "discarded", "ending", "log", "market_order", "nationalisation",
        "number", "operating_order", "operating_rounds", "passes", "phase", "players", "priority", "request", "round",
        "rules", "seat", "sold_in_round", "sold_in_turn", "step", "subsidy", "tiles_laid", "trains_sold", "turn",
    )  # fmt: skip

    def __init__(
        self,
        rules: Rules,
        players: list[Player],
        corporations: dict[str, Corporation],
        board: Board,
        phase: Phase,
        auction: Auction,
    ) -> None:
        self.rules = rules
        self.players = players
        self.corporations = corporations
        self.all_corporations = list(corporations.values())  # which is quicker to go through
        self.board = board
        self.phase = phase
        self.auction = auction
        self.actor = self.all_corporations[0]  # the one that is `acting`, while any is
        self.log: Log | None = None  # of the command being applied, if anybody listens
        self.round: RoundKind = "auction"
        self.turn = 1
        self.number = 1
        self.step: Stage = "bid"
        self.seat = 0  # whose turn it is, in the auction and in a stock round
        self.acting = ""  # the corporation whose turn it is, or that must lay its home tile: `call` sets it
        self.priority = 0
        self.market_order: tuple[str, ...] = ()
        self.bank_privates: tuple[str, ...] = ()
        self.trains_sold = 0
        self.discarded: tuple[Train, ...] = ()
        self.building_closed = False
        self.nationalisation = False
        self.ending: Ending | None = None  # why the game will end, or has

        # The stock round, and the player's turn in it
        self.passes = 0
        self.bankruptcies: tuple[str, ...] = ()
        self.sold_in_round: tuple[tuple[int, str], ...] = ()  # seat, and corporation or private
        self.sold_in_turn: tuple[str, ...] = ()
        self.bought = ""  # a private, a corporation that was started, or "share"

        # The operating round, and the corporation's turn in it
        self.operating_rounds = 1
        self.operating_order: tuple[str, ...] = ()
        self.tiles_laid = 0
        self.subsidy = 0
        self.request: TrainRequest | None = None
        self.declined: tuple[TrainRequest, ...] = ()

    def call(self, corporation: Corporation, step: Stage) -> None:
        self.acting, self.actor, self.step = corporation.id, corporation, step

    def copy(self) -> "State":
        players = [player.copy() for player in self.players]
        corporations = {corporation.id: corporation.copy() for corporation in self.all_corporations}
        new = State(self.rules, players, corporations, self.board, self.phase, self.auction)
        new.round, new.turn, new.number = self.round, self.turn, self.number
        new.step, new.seat = self.step, self.seat
        if self.acting:
            new.call(corporations[self.acting], self.step)
        new.priority, new.market_order, new.bank_privates = self.priority, self.market_order, self.bank_privates
        new.trains_sold, new.discarded, new.building_closed = self.trains_sold, self.discarded, self.building_closed
        new.nationalisation, new.ending = self.nationalisation, self.ending
        new.passes, new.bankruptcies, new.sold_in_round = self.passes, self.bankruptcies, self.sold_in_round
        new.sold_in_turn, new.bought = self.sold_in_turn, self.bought
        new.operating_rounds, new.operating_order = self.operating_rounds, self.operating_order
        new.tiles_laid, new.subsidy = self.tiles_laid, self.subsidy
        new.request, new.declined = self.request, self.declined
        return new

    def seat_after(self, seat: int) -> int:
        return (seat + 1) % len(self.players)

    def seats_from(self, first: int) -> list[int]:
        """Every seat, in turn order."""
        return [(first + later) % len(self.players) for later in range(len(self.players))]

    def director(self, corporation: Corporation) -> Player:
        """Who acts for a corporation: its president or, in receivership, the priority player."""
        return self.players[self.priority if corporation.president is None else corporation.president]

    def to_act(self) -> Player:
        if self.request is not None:
            return self.director(self.corporations[self.request.seller])
        return self.director(self.actor) if self.acting else self.players[self.seat]
