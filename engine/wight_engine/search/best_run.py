"""The best run of one corporation on one board."""

from typing import Final

from wight_engine.board.board import Board
from wight_engine.routes.appraisal import home_token
from wight_engine.routes.route import priced_as
from wight_engine.routes.terms import Terms
from wight_engine.search import finding, native
from wight_engine.search.packing import unpack
from wight_engine.search.scoring import best_income, scores
from wight_engine.types import BestRun, Goal, PricedRoute

MOST_KNOWN: Final = 64  # answers that one board remembers


def best_run(board: Board, terms: Terms, goal: Goal, steps: int) -> BestRun:
    """The priced run, and whether it is `exact`: it is, unless the steps ran out."""
    key = (terms, goal, steps)
    answer: tuple[list[PricedRoute], bool] | None = board.known.get(key)
    if answer is None:
        if len(board.known) >= MOST_KNOWN:
            board.known.clear()
        answer = board.known[key] = _search(board, terms, goal, steps)
    routes = []
    revenue = subsidy = 0
    for known in answer[0]:
        route = known.copy()
        route["path"], route["counted"] = known["path"].copy(), known["counted"].copy()
        routes.append(route)
        revenue += route["revenue"]
        subsidy += route["subsidy"]
    return {"revenue": revenue, "subsidy": subsidy, "routes": routes, "exact": answer[1]}


def has_legal_run(board: Board, terms: Terms) -> bool:
    return bool(best_run(board, terms, "revenue", steps=0)["routes"])


def _search(board: Board, terms: Terms, goal: Goal, steps: int) -> tuple[list[PricedRoute], bool]:
    if not terms.trains or home_token(board, terms.corporation) is None:
        return [], True
    trains = terms.trains[::-1]
    # The search knows trains of one type by their having the very same table.
    table_of = {train: scores(train, terms.fares, goal) for train in trains}
    find = native.find if native.IN_USE else finding.find
    found, exact = find(board, terms, [table_of[train] for train in trains], steps)
    routes = []
    for index, path, packed in found:
        train, tally = trains[index], unpack(packed)
        stops = [name for name in path if name in board.stops]
        routes.append(priced_as(board, train, path, stops, tally, best_income(train, terms.fares, goal, tally)))
    return routes, exact or not routes
