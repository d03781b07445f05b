"""The best run of one corporation on one board."""

from engine.board.board import Board
from engine.box.trains import Train
from engine.commands import Route
from engine.data import Json
from engine.routes.appraisal import appraise
from engine.routes.terms import Terms
from engine.search.budget import Budget, OutOfSteps
from engine.search.combining import Combiner
from engine.search.graph import Graph
from engine.search.listing import list_routes
from engine.search.packing import FIRST_TRACK, TALLY, limits, unpack
from engine.search.ranking import Ranking
from engine.search.scoring import Goal, best_income, scores
from engine.search.sketching import sketch

MOST_KNOWN = 64  # answers that one board remembers


def best_run(board: Board, terms: Terms, goal: Goal, steps: int) -> Json:
    """The priced run, and whether it is `exact`: it is, unless the steps ran out."""
    key = (terms, goal, steps)
    answer: tuple[list[Route], bool] | None = board.known.get(key)
    if answer is None:
        answer = _search(board, terms, goal, steps)
        if len(board.known) >= MOST_KNOWN:
            board.known.clear()
        board.known[key] = answer
    routes, exact = answer
    run, _ = appraise(board, terms, [Route(route.train, route.path.copy(), route.halts) for route in routes])
    run["exact"] = exact
    return run


def has_legal_run(board: Board, terms: Terms) -> bool:
    return bool(_search(board, terms, "revenue", steps=0)[0])


def _search(board: Board, terms: Terms, goal: Goal, steps: int) -> tuple[list[Route], bool]:
    graph, trains = Graph(board, terms), list(reversed(terms.trains))
    if not trains or graph.home is None:
        return [], True
    packed, exact = _best_routes(graph, trains, goal, steps)
    routes = [
        Route(train, graph.path(route), best_income(train, terms.fares, goal, unpack(route & TALLY)).halts)
        for train, route in zip(trains, packed, strict=False)
        if route
    ]
    return routes, exact or not routes


def _best_routes(graph: Graph, trains: list[Train], goal: Goal, steps: int) -> tuple[tuple[int, ...], bool]:
    fares = graph.terms.fares
    # A quarter of the steps may go on listing, which bounds the memory too.
    budget = Budget(steps // 4)
    try:
        origins = graph.tokens if len(trains) > 1 else graph.tokens[:1]
        routes = list_routes(graph, origins, limits(trains[0], fares), budget)
    except OutOfSteps:
        return sketch(graph, trains, goal, steps - steps // 4), False
    if len(trains) == 1 or not routes:
        worth = scores(trains[0], fares, goal)
        return (max(routes, key=lambda route: worth[route & TALLY], default=0),), True

    budget.left += steps // 2
    width = (FIRST_TRACK + len(graph.track)) // 8 + 1
    rankings = {train: Ranking(routes, scores(train, fares, goal), width) for train in dict.fromkeys(trains)}
    stops = sum(bit for place, bit in graph.place.items() if place in graph.board.stops)
    combiner = Combiner([rankings[train] for train in trains], stops, graph.place[graph.home], budget)
    try:
        combiner.search()
    except OutOfSteps:
        sketched = sketch(graph, trains, goal, steps // 4)
        value = sum(scores(train, fares, goal)[r & TALLY] for train, r in zip(trains, sketched, strict=True) if r)
        return (sketched if value > combiner.best_value else combiner.best), False
    return combiner.best, True
