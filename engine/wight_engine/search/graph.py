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
        self._blocked = terms.blocked(board)
        self._calls: dict[str, tuple[int, int, int, bool]] = {}

    def __missing__(self, stop: str) -> list[Move]:
        node, calls = self.board.node(stop), self._calls
        # A run may pass through a blocked city once, so the pass gets a bit, like track that only one train may use.
        toll = BLOCKED_PASS if self._blocked & node.bit else 0
        moves = self[stop] = []
        for link in node.links:
            to = link.to
            if link.number == DEAD_END:
                continue
            forbidden, gain, hex, may_end = calls.get(to) or self._call_at(to)
            entered = self._hexes_entered(link, hex) if link.via or hex else 0
            if entered is not None:
                claims = entered | toll
                moves.append((forbidden | claims, gain + claims + self.track[link.key], to, may_end))
        return moves

    def start(self, token: str) -> int:
        """The packed route of this stop alone, without the train's limits."""
        _, gain, hex, _ = self._calls.get(token) or self._call_at(token)
        return gain + hex

    def path(self, route: int) -> list[str]:
        """The stops and hexes of a packed route, in order."""
        bit = self.track.get
        origin = next(token for token in self.tokens if route & self.place[token])
        arms = []
        for _ in range(2):
            arm, here = [], origin
            while True:
                for link in self.board.node(here).links:
                    if route & bit(link.key, 0):
                        break
                else:
                    break
                route -= self.track[link.key]
                arm += [*link.via, link.to]
                here = link.to
            arms.append(arm)
        return [*reversed(arms[1]), origin, *arms[0]]

    def _call_at(self, name: str) -> tuple[int, int, int, bool]:
        """What calling at a stop forbids and gains; the bit of its hex, if it needs one; whether it ends routes."""
        node, place = self.board.node(name), self.place[name]
        forbidden, gain, may_end = self._counters[node.stop.kind, node.stop.revenue]
        shares_its_hex = len(node.layout.tile.stops) > 1 and not self.terms.re_enter_hexes
        call = self._calls[name] = (
            forbidden | place,
            gain + place,
            self.place[node.hex.id] if shares_its_hex else 0,
            may_end,
        )
        return call

    def _hexes_entered(self, link: Link, last_hex: int) -> int | None:
        """None for a link that crosses one hex twice, where that is forbidden."""
        if self.terms.re_enter_hexes:
            return 0
        if not link.via:
            return last_hex if link.entered else 0
        entered = last_hex
        for hex in link.via:
            if entered & self.place[hex]:
                return None
            entered |= self.place[hex]
        return entered
