"""The search in C. Both functions raise `OverflowError` for more stops, links or trains than any game can have."""

from collections.abc import Container
from typing import NewType

from wight_engine.board.board import Board
from wight_engine.search.calls import Calls
from wight_engine.search.finding import Found
from wight_engine.search.scoring import Scores

Graph = NewType("Graph", object)

SOURCE_DIGEST: int

def graph(board: Board, tokens: list[str], calls: Calls, blocked: Container[str], re_enter_hexes: bool, /) -> Graph:
    """All that can be reached from the tokens, of which the first is at home."""

def find(graph: Graph, tables: tuple[tuple[Scores, dict[int, int], int, int, bytes], ...], steps: int, /) -> Found:
    """As `finding.find`. For each train it takes the `Scores`, with their `shapes`, `rate`, `limits` and `caps`."""
