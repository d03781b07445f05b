"""A position as numbers, with the seats counted from the observer's."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from typing import Final

from wight.env import fields as at
from wight.env.actions import CITIES
from wight_engine.board.board import Board
from wight_engine.board.layout import EDGES, Layout
from wight_engine.box.companies import CHARTERS, PRIVATES
from wight_engine.box.hexes import PRINTED_HEXES
from wight_engine.box.trains import TRAINS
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
_CITY: Final = _numbered(CITIES)
_HEXES: Final = [hex.id for hex in PRINTED_HEXES]
_COLOUR: Final = {"yellow": 1, "green": 2, "brown": 3}
_NOTHING: Final = [0] * at.AMOUNT
_NO_FLOATS: Final = array("f", [0] * at.AMOUNT)
_BEFORE_THE_HEXES: Final = array("f", [0] * (at.HEXES - at.AMOUNT)).tobytes()
_OFF_THE_MAP: Final = array("f", [0] * len(at.HEX_UNITS)).tobytes()
_TILES: Final[dict[Layout, bytes]] = {}


class Encoder:
    """Setting a float takes many times as long as comparing two integers. So it sets only those that have changed.

    What it gives never depends on what it has seen before. It is for one thread at a time.
    """

    def __init__(self) -> None:
        self._numbers = _NOTHING
        self._floats = _NO_FLOATS[:]

    def encode(self, state: State, observer: int, chosen: list[int], amount: int) -> array[float]:
        """A new array. `chosen` and `amount` are those of the choice under way."""
        old, new = self._numbers, _numbers(state, observer)
        for index in range(len(new)):
            if new[index] != old[index]:
                self._floats[index] = _in_units(index, new[index])
        self._numbers = new
        out = self._floats + _map(state.board)
        for action in chosen:
            out[at.CHOSEN + action] = 1.0
        if amount:
            out[at.AMOUNT] = _in_units(at.AMOUNT, amount)
        return out


def _in_units(index: int, number: int) -> float:
    return min(float(number) / float(at.UNITS[index]), at.HIGHEST)


def _numbers(state: State, observer: int) -> list[int]:
    """All that comes before the choice and the map."""
    out = _NOTHING.copy()
    _moment(out, state, observer)
    _depot(out, state)
    _players(out, state, observer)
    for corporation in state.all_corporations:
        if corporation.par or corporation.bankrupt:
            _corporation(out, _ROW[corporation.id], corporation, observer)
    for rank, name in enumerate(state.market_order):
        out[at.MARKET_RANK + _ROW[name]] = rank + 1
    if state.acting:
        out[at.ACTING + _ROW[state.acting]] = out[at.ACTING + at.ACTING_ROW] = 1
        _corporation(out, at.ACTING_ROW, state.corporations[state.acting], observer)
    return out


def _moment(out: list[int], state: State, observer: int) -> None:
    out[at.TURN] = state.turn
    out[at.PHASE] = state.phase.number
    out[at.BUILDING_CLOSED] = 1 if state.building_closed else 0
    out[at.NATIONALISATION] = 1 if state.nationalisation else 0
    out[at.ENDING] = 1 if state.ending is not None else 0
    for private in state.bank_privates:
        out[at.BANK_PRIVATES + _PRIVATE[private]] = 1
    if state.step == OVER:
        return
    seats = len(state.players)
    out[at.STEP + _STEP[state.step]] = 1
    out[at.TO_ACT + (state.to_act().seat - observer) % seats] = 1
    out[at.PRIORITY + (state.priority - observer) % seats] = 1
    if state.round == "auction":
        _auction(out, state, observer)
    elif state.round == "stock":
        _stock_round(out, state, observer)
    else:
        _operating_round(out, state)


def _auction(out: list[int], state: State, observer: int) -> None:
    auction, seats = state.auction, len(state.players)
    out[at.BID] = auction.bid
    for item in auction.items:
        out[at.AUCTION_ITEMS + _ITEM[item]] = 1
    for seat in auction.passed:
        out[at.PASSED + (seat - observer) % seats] = 1
    if auction.bidder is not None:
        out[at.BIDDER + (auction.bidder - observer) % seats] = 1


def _stock_round(out: list[int], state: State, observer: int) -> None:
    out[at.PASSES] = state.passes
    out[at.HAS_BOUGHT] = 1 if state.bought else 0
    out[at.HAS_SOLD] = 1 if state.sold_in_turn else 0
    for seat, item in state.sold_in_round:
        if seat == observer and item in _ROW:
            out[at.SOLD + _ROW[item]] = 1


def _operating_round(out: list[int], state: State) -> None:
    out[at.ROUNDS_LEFT] = max(0, state.operating_rounds - state.number)
    order = state.operating_order
    for name in order[order.index(state.acting) + 1 :]:
        out[at.YET_TO_OPERATE + _ROW[name]] = 1
    if state.step == "track":
        out[at.TILES_LAID] = state.tiles_laid
    elif state.step == "dividend":
        out[at.SUBSIDY] = state.subsidy
    elif state.request is not None:
        out[at.ASKED_OF + _ROW[state.request.seller]] = 1
        out[at.ASKED_TRAIN + _TRAIN[state.request.train]] = 1
        out[at.ASKED_PRICE] = state.request.price


def _depot(out: list[int], state: State) -> None:
    new = depot.next_train(state)
    out[at.NEXT_TRAIN + _TRAIN[new.name]] = 1
    out[at.TRAINS_LEFT] = depot.left_of_next(state) or 0
    out[at.TRAIN_PRICE] = depot.price_of(state, new)
    for train in state.discarded:
        out[at.DISCARDED + _TRAIN[train.name]] += 1


def _players(out: list[int], state: State, observer: int) -> None:
    for player in state.players:
        seat = (player.seat - observer) % len(state.players)
        out[at.SEATED + seat] = 1
        out[at.CASH + seat] = player.cash
        out[at.VALUE + seat] = value(state, player)
        out[at.CERTIFICATES + seat] = certificates(state, player)
        for private in player.privates:
            out[at.OWNED_PRIVATES + seat * len(_PRIVATE) + _PRIVATE[private]] = 1


def _corporation(out: list[int], row: int, corporation: Corporation, observer: int) -> None:
    seats = len(corporation.held)
    for seat, held in enumerate(corporation.held):
        if held:
            out[at.HELD + row * at.SEATS + (seat - observer) % seats] = held
    if corporation.president is not None:
        out[at.PRESIDENT + row * at.SEATS + (corporation.president - observer) % seats] = 1
    if corporation.ipo:
        out[at.IPO + row] = corporation.ipo
    if corporation.market:
        out[at.MARKET + row] = corporation.market
    out[at.PAR + row] = corporation.par
    out[at.PRICE + row] = corporation.price
    out[at.TREASURY + row] = corporation.cash
    out[at.REVENUE + row] = corporation.revenue
    for train in corporation.trains:
        out[at.OWNED_TRAINS + row * len(_TRAIN) + _TRAIN[train.name]] += 1
    if corporation.floated:
        out[at.FLOATED + row] = 1
    if corporation.operated:
        out[at.OPERATED + row] = 1
    if corporation.insolvent:
        out[at.INSOLVENT + row] = 1
    if corporation.bankrupt:
        out[at.BANKRUPT + row] = 1
    if corporation.nationalised:
        out[at.NATIONALISED + row] = 1


def _map(board: Board) -> array[float]:
    """The rest of an observation, with no choice under way. The board keeps it."""
    out: array[float] | None = board.known.get("observation")
    if out is None:
        parts = [_BEFORE_THE_HEXES]
        for hex in _HEXES:
            layout = board.layouts.get(hex)
            parts.append(_OFF_THE_MAP if layout is None else _TILES.get(layout) or _hex(layout))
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
    floats = _TILES[layout] = array("f", [_in_units(at.HEXES + n, each) for n, each in enumerate(numbers)]).tobytes()
    return floats
