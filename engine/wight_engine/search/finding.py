"""The search in Python: the reference for the kernel, and what runs where there is none."""

from wight_engine.board.board import Board
from wight_engine.routes.terms import Terms
from wight_engine.search.budget import Budget, OutOfSteps
from wight_engine.search.choosing import Chooser
from wight_engine.search.graph import Graph
from wight_engine.search.listing import list_routes
from wight_engine.search.packing import TALLY
from wight_engine.search.scoring import Scores
from wight_engine.search.sketching import sketch

# The index, path and packed tally of each train that runs; and whether the steps sufficed.
Found = tuple[list[tuple[int, list[str], int]], bool]


def find(board: Board, terms: Terms, tables: list[Scores], steps: int) -> Found:
    """For a corporation with a home token. There is a table for each train, the biggest first."""
    graph = Graph(board, terms)
    routes, exact = _best_routes(graph, tables, steps)
    return [(train, graph.path(route), route & TALLY) for train, route in enumerate(routes) if route], exact


def _best_routes(graph: Graph, tables: list[Scores], steps: int) -> tuple[tuple[int, ...], bool]:
    """A quarter of the steps may go on listing, which bounds the memory too. A quarter is kept for a sketch."""
    budget = Budget(steps // 4)
    try:
        origins = graph.tokens if len(tables) > 1 else graph.tokens[:1]
        routes = list_routes(graph, origins, tables[0].limits, budget)
    except OutOfSteps:
        return sketch(graph, tables, steps - steps // 4), False
    if not routes:
        return (), True
    if len(tables) == 1:
        return (tables[0].best_of(routes),), True

    budget.left += steps // 2
    chooser = Chooser(graph, tables, budget)
    try:
        chooser.choose(routes)
    except OutOfSteps:
        chooser.consider(sketch(graph, tables, steps // 4))
        return chooser.best, False
    return chooser.best, True
