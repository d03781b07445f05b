"""A position as numbers, with the seats counted from the observer's."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from typing import Final

from wight.env import fields as at
from wight.env.actions import CITIES
from wight_engine.board.board import Board
from wight_engine.board.layout import EDGES, MOST_LAYOUTS, Layout
from wight_engine.box.companies import CHARTERS, PRIVATES
from wight_engine.box.hexes import PRINTED_HEXES
from wight_engine.box.trains import TRAINS, Train
from wight_engine.rules.auction import ITEMS
from wight_engine.rules.ending import OVER
from wight_engine.rules.flow import STEPS
from wight_engine.rules.operating import depot
from wight_engine.rules.worth import certificates, value
from wight_engine.state import Corporation, State


def _numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}


_STEP: Final = _numbered(STEPS)
_ITEM: Final = _numbered(ITEMS)
_PRIVATE: Final = _numbered(PRIVATES)
_ROW: Final = _numbered(CHARTERS)
_TRAIN: Final = _numbered(TRAINS)
_TYPES: Final = len(TRAINS)
_CITY: Final = _numbered(CITIES)
_COLOUR: Final = {"yellow": 1, "green": 2, "brown": 3}
_NO_FLOATS: Final = array("f", [0] * at.AMOUNT)
_BEFORE_THE_HEXES: Final = array("f", [0] * (at.HEXES - at.AMOUNT)).tobytes()
_OFF_THE_MAP: Final = array("f", [0] * len(at.HEX_UNITS)).tobytes()
_NO_MAP: Final = [_BEFORE_THE_HEXES, *[_OFF_THE_MAP] * len(PRINTED_HEXES)]
_TILES: Final = [b""] * MOST_LAYOUTS


class _Cell:
    def __init__(self, index: int) -> None:
        self.index = index
        self.number = 0
        self.observation = 0  # the latest in which it was not 0


class _Part:
    """The facts of one corporation's row, or all the others."""

    def __init__(self) -> None:
        self.cells: list[_Cell] = []  # those that are not 0
        self.shown: Corporation | None = None  # a copy


class Encoder:
    """Setting a float takes many times as long as comparing two integers. So it sets only those that have changed.

    What it gives never depends on what it has seen before. It is for one thread at a time.
    """

    def __init__(self) -> None:
        self._floats = _NO_FLOATS[:]  # all that comes before the choice and the map
        self._cells: list[_Cell | None] = [None] * at.AMOUNT
        self._rows = [_Part() for _ in range(at.ROWS)]
        self._others = self._part = _Part()
        self._observations = 0
        self._observer = 0

    def encode(self, state: State, observer: int, chosen: list[int], amount: int) -> array[float]:
        """A new array. `chosen` and `amount` are those of the choice under way."""
        self._observations += 1
        self._part = self._others
        _position(self, state, observer)
        self._sweep()
        for row, corporation in enumerate(state.all_corporations):
            self._show(row, corporation if corporation.par or corporation.bankrupt else None, observer)
        self._show(at.ACTING_ROW, state.actor if state.acting else None, observer)
        self._observer = observer
        out = self._floats + _map(state.board)
        for action in chosen:
            out[at.CHOSEN + action] = 1.0
        if amount:
            out[at.AMOUNT] = _in_units(at.AMOUNT, amount)
        return out

    def put(self, index: int, number: int) -> None:
        """What is not put in an observation is 0."""
        if not number:
            return
        cell = self._cells[index]
        if cell is None:
            cell = self._cells[index] = _Cell(index)
        cell.observation = self._observations
        if cell.number != number:
            if not cell.number:
                self._part.cells.append(cell)
            cell.number, self._floats[index] = number, _in_units(index, number)

    def _show(self, row: int, corporation: Corporation | None, observer: int) -> None:
        part = self._part = self._rows[row]
        if corporation is None:
            part.shown = None
        elif part.shown is not None and observer == self._observer and _look_alike(part.shown, corporation):
            return
        else:
            part.shown = corporation.copy()
            _corporation(self, row, corporation, observer)
        self._sweep()

    def _sweep(self) -> None:
        """Clears the cells of the present part that this observation has not put."""
        cells, place = self._part.cells, 0
        while place < len(cells):
            cell = cells[place]
            if cell.observation == self._observations:
                place += 1
            else:
                cell.number, self._floats[cell.index] = 0, 0.0
                cells[place] = cells[-1]
                cells.pop()

    def __reduce__(self) -> tuple[type[Encoder], tuple[object, ...]]:
        return Encoder, ()


def _in_units(index: int, number: int) -> float:
    return min(float(number) / float(at.UNITS[index]), at.HIGHEST)


def _position(out: Encoder, state: State, observer: int) -> None:
    _moment(out, state, observer)
    _depot(out, state)
    _players(out, state, observer)
    for rank, name in enumerate(state.market_order):
        out.put(at.MARKET_RANK + _ROW[name], rank + 1)
    if state.acting:
        out.put(at.ACTING + _ROW[state.acting], 1)
        out.put(at.ACTING + at.ACTING_ROW, 1)


def _moment(out: Encoder, state: State, observer: int) -> None:
    out.put(at.TURN, state.turn)
    out.put(at.PHASE, state.phase.number)
    out.put(at.BUILDING_CLOSED, state.building_closed)
    out.put(at.NATIONALISATION, state.nationalisation)
    out.put(at.ENDING, state.ending is not None)
    for private in state.bank_privates:
        out.put(at.BANK_PRIVATES + _PRIVATE[private], 1)
    if state.step == OVER:
        return
    seats = len(state.players)
    out.put(at.STEP + _STEP[state.step], 1)
    out.put(at.TO_ACT + (state.to_act().seat - observer) % seats, 1)
    out.put(at.PRIORITY + (state.priority - observer) % seats, 1)
    if state.round == "auction":
        _auction(out, state, observer)
    elif state.round == "stock":
        _stock_round(out, state, observer)
    else:
        _operating_round(out, state)


def _auction(out: Encoder, state: State, observer: int) -> None:
    auction, seats = state.auction, len(state.players)
    out.put(at.BID, auction.bid)
    for item in auction.items:
        out.put(at.AUCTION_ITEMS + _ITEM[item], 1)
    for seat in auction.passed:
        out.put(at.PASSED + (seat - observer) % seats, 1)
    if auction.bidder is not None:
        out.put(at.BIDDER + (auction.bidder - observer) % seats, 1)


def _stock_round(out: Encoder, state: State, observer: int) -> None:
    out.put(at.PASSES, state.passes)
    out.put(at.HAS_BOUGHT, 1 if state.bought else 0)
    out.put(at.HAS_SOLD, 1 if state.sold_in_turn else 0)
    for seat, item in state.sold_in_round:
        if seat == observer and item in _ROW:
            out.put(at.SOLD + _ROW[item], 1)


def _operating_round(out: Encoder, state: State) -> None:
    out.put(at.ROUNDS_LEFT, max(0, state.operating_rounds - state.number))
    order = state.operating_order
    for name in order[order.index(state.acting) + 1 :]:
        out.put(at.YET_TO_OPERATE + _ROW[name], 1)
    if state.step == "track":
        out.put(at.TILES_LAID, state.tiles_laid)
    elif state.step == "dividend":
        out.put(at.SUBSIDY, state.subsidy)
    elif state.request is not None:
        out.put(at.ASKED_OF + _ROW[state.request.seller], 1)
        out.put(at.ASKED_TRAIN + _TRAIN[state.request.train], 1)
        out.put(at.ASKED_PRICE, state.request.price)


def _depot(out: Encoder, state: State) -> None:
    new = depot.next_train(state)
    out.put(at.NEXT_TRAIN + _TRAIN[new.name], 1)
    out.put(at.TRAINS_LEFT, depot.left_of_next(state) or 0)
    out.put(at.TRAIN_PRICE, depot.price_of(state, new))
    _trains(out, at.DISCARDED, state.discarded)


def _players(out: Encoder, state: State, observer: int) -> None:
    for player in state.players:
        seat = (player.seat - observer) % len(state.players)
        out.put(at.SEATED + seat, 1)
        out.put(at.CASH + seat, player.cash)
        out.put(at.VALUE + seat, value(state, player))
        out.put(at.CERTIFICATES + seat, certificates(state, player))
        for private in player.privates:
            out.put(at.OWNED_PRIVATES + seat * len(_PRIVATE) + _PRIVATE[private], 1)


def _corporation(out: Encoder, row: int, corporation: Corporation, observer: int) -> None:
    seats = len(corporation.held)
    for seat, held in enumerate(corporation.held):
        out.put(at.HELD + row * at.SEATS + (seat - observer) % seats, held)
    if corporation.president is not None:
        out.put(at.PRESIDENT + row * at.SEATS + (corporation.president - observer) % seats, 1)
    out.put(at.IPO + row, corporation.ipo)
    out.put(at.MARKET + row, corporation.market)
    out.put(at.PAR + row, corporation.par)
    out.put(at.PRICE + row, corporation.price)
    out.put(at.TREASURY + row, corporation.cash)
    out.put(at.REVENUE + row, corporation.revenue)
    _trains(out, at.OWNED_TRAINS + row * _TYPES, corporation.trains)
    out.put(at.FLOATED + row, corporation.floated)
    out.put(at.OPERATED + row, corporation.operated)
    out.put(at.INSOLVENT + row, corporation.insolvent)
    out.put(at.BANKRUPT + row, corporation.bankrupt)
    out.put(at.NATIONALISED + row, corporation.nationalised)


def _look_alike(a: Corporation, b: Corporation) -> bool:
    """In all that `_corporation` reads."""
    return (
        a.cash == b.cash and a.price == b.price and a.revenue == b.revenue and a.trains is b.trains
        and a.ipo == b.ipo and a.market == b.market and a.par == b.par and a.president == b.president
        and a.floated == b.floated and a.operated == b.operated and a.insolvent == b.insolvent
        and a.bankrupt == b.bankrupt and a.nationalised == b.nationalised and a.held == b.held
    )  # fmt: skip


def _trains(out: Encoder, start: int, trains: tuple[Train, ...]) -> None:
    """How many there are of each type. They are in order."""
    count = 0
    for index in range(len(trains)):
        count += 1
        if index + 1 == len(trains) or trains[index + 1] is not trains[index]:
            out.put(start + _TRAIN[trains[index].name], count)
            count = 0


def _map(board: Board) -> array[float]:
    """The rest of an observation, with no choice under way. The board keeps it."""
    out: array[float] | None = board.known.get("observation")
    if out is None:
        parts = _NO_MAP.copy()
        for hex in board.island.in_order:
            layout = board.layouts[hex.index]
            parts[1 + hex.index] = _TILES[layout.number] or _hex(layout)
        out = array("f", b"".join(parts))
        for corporation, cities in board.tokens.items():
            for city in cities:
                out[at.TOKENS - at.AMOUNT + _ROW[corporation] * len(_CITY) + _CITY[city]] = 1.0
        board.known["observation"] = out
    return out


def _hex(layout: Layout) -> bytes:
    tile = layout.tile
    kinds = [stop.kind for stop in tile.stops]
    edges = [layout.edges >> edge & 1 for edge in EDGES]
    stops = [kinds.count("city"), kinds.count("town"), kinds.count("halt")]
    revenue = sum([stop.revenue for stop in tile.stops])
    numbers = [*edges, _COLOUR.get(tile.colour, 0), *stops, revenue]
    floats = _TILES[layout.number] = array(
        "f", [_in_units(at.HEXES + n, each) for n, each in enumerate(numbers)]
    ).tobytes()
    return floats
