"""The board as one corporation's trains see it: the moves from stop to stop, in packed form."""

from wight_engine.board.board import Board
from wight_engine.board.links import DEAD_END, Link
from wight_engine.routes.appraisal import tokens_from_home
from wight_engine.routes.terms import Terms
from wight_engine.search.calls import calls_of
from wight_engine.search.packing import BLOCKED_PASS, FIRST_PLACE, FIRST_TRACK

# The bits that a route must not have, what the move adds to it, the stop reached, and whether a route may end there.
Move = tuple[int, int, str, bool]


class Bits(dict[object, int]):
    """Gives each key the next free bit when it is first seen, so a small network makes small integers."""

    def __init__(self, first: int) -> None:
        self.first = first

    def __missing__(self, key: object) -> int:
        bit = self[key] = 1 << self.first + len(self)
        return bit


class Graph(dict[str, list[Move]]):
    """The moves out of each stop, worked out when the stop is first reached."""

    def __init__(self, board: Board, terms: Terms) -> None:
        self.board, self.terms = board, terms
        self.tokens = tokens_from_home(board, terms.corporation)
        self.place = Bits(FIRST_PLACE)
        self.track = Bits(FIRST_TRACK + 1)
        self._counters = calls_of(terms)
        self._calls: dict[str, tuple[int, int, int, bool]] = {}

    def __missing__(self, stop: str) -> list[Move]:
        board, calls = self.board, self._calls
        # A run may pass through a blocked city once, so the pass gets a bit, like track that only one train may use.
        toll = BLOCKED_PASS if stop in board.holders and self.terms.is_blocked(board, stop) else 0
        moves = self[stop] = []
        for link in board.links[stop]:
            to = link.to
            if to == DEAD_END:
                continue
            forbidden, gain, hex, may_end = calls.get(to) or self._call_at(to)
            entered = self._hexes_entered(stop, link, hex) if link.via or hex else 0
            if entered is not None:
                claims = entered | toll
                moves.append((forbidden | claims, gain + claims + self.track[link.track], to, may_end))
        return moves

    def start(self, token: str) -> int:
        """The packed route of this stop alone, without the train's limits."""
        _, gain, hex, _ = self._calls.get(token) or self._call_at(token)
        return gain + hex

    def path(self, route: int) -> list[str]:
        """The stops and hexes of a packed route, in order."""
        links, bit = self.board.links, self.track.get
        origin = next(token for token in self.tokens if route & self.place[token])
        arms = []
        for _ in range(2):
            arm, here = [], origin
            while True:
                for link in links[here]:
                    if route & bit(link.track, 0):
                        break
                else:
                    break
                route -= self.track[link.track]
                arm += [*link.via, link.to]
                here = link.to
            arms.append(arm)
        return [*reversed(arms[1]), origin, *arms[0]]

    def _call_at(self, name: str) -> tuple[int, int, int, bool]:
        """What calling at a stop forbids and gains; the bit of its hex, if it needs one; whether it ends routes."""
        stop, terms, place = self.board.stops[name], self.terms, self.place[name]
        forbidden, gain, may_end = self._counters[stop.kind, stop.revenue]
        hex = self.board.island.hex_of[name]
        shares_its_hex = hex.stops[1] in self.board.stops and not terms.re_enter_hexes
        call = self._calls[name] = (
            forbidden | place,
            gain + place,
            self.place[hex.id] if shares_its_hex else 0,
            may_end,
        )
        return call

    def _hexes_entered(self, stop: str, link: Link, last_hex: int) -> int | None:
        """None for a link that crosses one hex twice, where that is forbidden."""
        if self.terms.re_enter_hexes:
            return 0
        hex_of = self.board.island.hex_of
        if not link.via:
            return 0 if hex_of[stop] is hex_of[link.to] else last_hex
        entered = last_hex
        for hex in link.via:
            if entered & self.place[hex]:
                return None
            entered |= self.place[hex]
        return entered
