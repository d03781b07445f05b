"""Handing a search to the kernel, where there is one."""

from struct import pack
from typing import Final

from wight_engine.board.board import Board, Node
from wight_engine.board.island import STOP_NUMBER, STOPS
from wight_engine.board.links import DEAD_END
from wight_engine.box.hexes import PRINTED_HEXES
from wight_engine.box.tiles import RANK
from wight_engine.routes.appraisal import tokens_from_home
from wight_engine.routes.terms import Terms
from wight_engine.search import finding, kernel
from wight_engine.search.calls import KINDS, calls_of
from wight_engine.search.scoring import Scores

IN_USE = kernel.is_usable()
MOST_STEPS: Final = 2**60  # the kernel counts in 64 bits, and no search could take so many

if IN_USE:
    from wight_engine.search import _kernel

# The kernel knows a stop or a hex by its index here.
_PLACES: Final[tuple[str, ...]] = (*STOPS, *[hex.id for hex in PRINTED_HEXES])
_PLACE: Final = {name: index for index, name in enumerate(_PLACES)}
_FIRST_HEX: Final = len(STOPS)
_KIND: Final = {kind: index for index, kind in enumerate(KINDS)}
_CALLS: Final[dict[int, bytes]] = {}


def find(board: Board, terms: Terms, tables: list[Scores], steps: int) -> finding.Found:
    """As `finding.find`. The graph is kept with the board, for other trains, goals and budgets."""
    calls, blocked = _calls(terms), terms.blocked(board)
    key: object = (terms.corporation, calls, blocked, terms.re_enter_hexes)
    graph = board.known.get(key)
    try:
        if graph is None:
            stops = [None if node is None else _code(node) if node.code is None else node.code for node in board.nodes]
            tokens = [STOP_NUMBER[city] for city in tokens_from_home(board, terms.corporation)]
            graph = board.known[key] = _kernel.graph(_PLACES, stops, tokens, calls, blocked, terms.re_enter_hexes)
        rows = tuple([(table, table.shapes, table.rate, table.limits, table.caps) for table in tables])
        return _kernel.find(graph, rows, min(steps, MOST_STEPS))
    except OverflowError:
        return finding.find(board, terms, tables, steps)


def _calls(terms: Terms) -> bytes:
    key = 2 * RANK[terms.colour] + terms.fares.no_skip_towns
    calls = _CALLS.get(key)
    if calls is None:
        calls = _CALLS[key] = b"".join([pack("=3Q", *calls_of(terms)[kind]) for kind in KINDS])
    return calls


def _code(node: Node) -> bytes:
    """As `_kernel.pyi` describes it. The node keeps it, for every board that has that node."""
    shares_its_hex = len(node.layout.tile.stops) > 1
    code = [_KIND[node.stop.kind, node.stop.revenue], _FIRST_HEX + node.hex.index if shares_its_hex else 0]
    for link in node.links:
        if link.number != DEAD_END:
            code.append(link.number)
            code.append(link.key >> 8)
            code.append(link.key & 255)
            code.append(len(link.via))
            for hex in link.via:
                code.append(_PLACE[hex])
    packed = node.code = bytes(code)
    return packed
