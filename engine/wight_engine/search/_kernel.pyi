"""The search in C. Both functions raise `OverflowError` for more stops, links or trains than any game can have."""

from typing import NewType

from wight_engine.search.finding import Found
from wight_engine.search.scoring import Scores

Graph = NewType("Graph", object)

SOURCE_DIGEST: int

def graph(
    places: tuple[str, ...],
    stops: list[bytes | None],
    tokens: list[int],
    calls: bytes,
    blocked: int,
    re_enter_hexes: bool,
    /,
) -> Graph:
    """All that can be reached from the tokens, of which the first is at home.

    `places` names the stops, and after them the hexes. `calls` has three 64-bit words for each kind of stop, as
    `calls.py` gives them. A stop's bytes are its kind, its hex if that has other stops (or else 0), and for each link:
    the stop that it leads to, its key in two bytes, the number of hexes that it crosses, and those hexes.
    """

def find(graph: Graph, tables: tuple[tuple[Scores, dict[int, int], int, int, bytes], ...], steps: int, /) -> Found:
    """As `finding.find`. For each train it takes the `Scores`, with their `shapes`, `rate`, `limits` and `caps`."""
