"""The best run of one corporation on one board."""

from wight_engine.board.board import Board
from wight_engine.box.trains import Train
from wight_engine.routes.appraisal import appraise
from wight_engine.routes.route import Plan
from wight_engine.routes.terms import Terms
from wight_engine.search.budget import Budget, OutOfSteps
from wight_engine.search.choosing import Chooser
from wight_engine.search.graph import Graph
from wight_engine.search.listing import list_routes
from wight_engine.search.packing import TALLY, limits, unpack
from wight_engine.search.scoring import best_income, scores
from wight_engine.search.sketching import sketch
from wight_engine.types import BestRun, Goal

MOST_KNOWN = 64  # answers that one board remembers


def best_run(board: Board, terms: Terms, goal: Goal, steps: int) -> BestRun:
    """The priced run, and whether it is `exact`: it is, unless the steps ran out."""
    key = (terms, goal, steps)
    answer: tuple[list[Plan], bool] | None = board.known.get(key)
    if answer is None:
        answer = _search(board, terms, goal, steps)
        if len(board.known) >= MOST_KNOWN:
            board.known.clear()
        board.known[key] = answer
    routes, exact = answer
    run, _ = appraise(board, terms, [Plan(route.train, route.path.copy(), route.halts) for route in routes])
    return {"revenue": run["revenue"], "subsidy": run["subsidy"], "routes": run["routes"], "exact": exact}


def has_legal_run(board: Board, terms: Terms) -> bool:
    return bool(_search(board, terms, "revenue", steps=0)[0])


def _search(board: Board, terms: Terms, goal: Goal, steps: int) -> tuple[list[Plan], bool]:
    graph, trains = Graph(board, terms), list(reversed(terms.trains))
    if not trains or graph.home is None:
        return [], True
    packed, exact = _best_routes(graph, trains, goal, steps)
    routes = [
        Plan(train, graph.path(route), best_income(train, terms.fares, goal, unpack(route & TALLY)).halts)
        for train, route in zip(trains, packed, strict=False)
        if route
    ]
    return routes, exact or not routes


def _best_routes(graph: Graph, trains: list[Train], goal: Goal, steps: int) -> tuple[tuple[int, ...], bool]:
    """A quarter of the steps may go on listing, which bounds the memory too. A quarter is kept for a sketch."""
    tables = [scores(train, graph.terms.fares, goal) for train in trains]
    budget = Budget(steps // 4)
    try:
        origins = graph.tokens if len(trains) > 1 else graph.tokens[:1]
        routes = list_routes(graph, origins, limits(trains[0], graph.terms.fares), budget)
    except OutOfSteps:
        return sketch(graph, tables, steps - steps // 4), False
    if not routes:
        return (), True
    if len(trains) == 1:
        return (tables[0].best_of(routes),), True

    budget.left += steps // 2
    chooser = Chooser(graph, tables, budget)
    try:
        chooser.choose(routes)
    except OutOfSteps:
        chooser.consider(sketch(graph, tables, steps // 4))
        return chooser.best, False
    return chooser.best, True
