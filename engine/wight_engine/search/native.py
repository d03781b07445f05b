"""Handing a search to the kernel, where there is one."""

from typing import Final

from wight_engine.board.board import Board
from wight_engine.routes.appraisal import tokens_from_home
from wight_engine.routes.terms import Terms
from wight_engine.search import finding, kernel
from wight_engine.search.calls import calls_of
from wight_engine.search.scoring import Scores

IN_USE = kernel.is_usable()
MOST_STEPS: Final = 2**60  # the kernel counts in 64 bits, and no search could take so many

if IN_USE:
    from wight_engine.search import _kernel


def find(board: Board, terms: Terms, tables: list[Scores], steps: int) -> finding.Found:
    """As `finding.find`. The graph is kept with the board, for other trains, goals and budgets."""
    key = (terms.corporation, terms.colour, terms.bankrupt, terms.fares.no_skip_towns, terms.re_enter_hexes)
    graph = board.known.get(key)
    rows = tuple([(table, table.shapes, table.rate, table.limits, table.caps) for table in tables])
    try:
        if graph is None:
            blocked = {city for city in board.holders if terms.is_blocked(board, city)}
            tokens = tokens_from_home(board, terms.corporation)
            graph = board.known[key] = _kernel.graph(board, tokens, calls_of(terms), blocked, terms.re_enter_hexes)
        return _kernel.find(graph, rows, min(steps, MOST_STEPS))
    except OverflowError:
        return finding.find(board, terms, tables, steps)
