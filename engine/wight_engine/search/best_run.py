"""The best run of one corporation on one board."""

from typing import Final

from wight_engine.board.board import Board
from wight_engine.box.trains import Train
from wight_engine.routes.appraisal import home_token
from wight_engine.routes.income import Income, Tally
from wight_engine.routes.route import priced
from wight_engine.routes.terms import Terms
from wight_engine.search import finding, native
from wight_engine.search.packing import unpack
from wight_engine.search.scoring import Scores, best_income, scores
from wight_engine.types import BestRun, Goal, PricedRoute, Route, RunRoutesCommand

MOST_KNOWN: Final = 64  # answers that one board remembers


class _Route:
    def __init__(self, train: Train, path: list[str], tally: Tally, earned: Income) -> None:
        self.train = train
        self.path = path
        self.tally = tally
        self.earned = earned


class Answer:
    """The best run that a search found. It is `exact`, unless the steps ran out."""

    def __init__(self, routes: list[_Route], exact: bool) -> None:
        self.routes = routes
        self.exact = exact
        self.revenue = 0
        self.subsidy = 0
        for route in routes:
            self.revenue += route.earned.revenue
            self.subsidy += route.earned.subsidy

    def command(self) -> RunRoutesCommand:
        routes: list[Route | PricedRoute] = [
            {"train": route.train.name, "path": route.path.copy(), "halts": route.earned.halts} for route in self.routes
        ]
        return {"type": "run_routes", "routes": routes}


def search(board: Board, terms: Terms, goal: Goal, steps: int) -> Answer:
    """The board remembers it."""
    key: object = (
        terms.corporation, terms.trains, terms.fares, terms.colour, terms.bankrupt, terms.re_enter_hexes, goal, steps,
    )  # fmt: skip
    answer: Answer | None = board.known.get(key)
    if answer is None:
        if len(board.known) >= MOST_KNOWN:
            board.known.clear()
        answer = board.known[key] = _search(board, terms, goal, steps)
    return answer


def best_run(board: Board, terms: Terms, goal: Goal, steps: int) -> BestRun:
    """As `search`, with each route priced."""
    answer, routes = search(board, terms, goal, steps), []
    for route in answer.routes:
        nodes = [node for name in route.path if (node := board.find(name))]
        routes.append(priced(route.train, route.path.copy(), nodes, route.tally, route.earned))
    return {"revenue": answer.revenue, "subsidy": answer.subsidy, "routes": routes, "exact": answer.exact}


def has_legal_run(board: Board, terms: Terms) -> bool:
    return bool(search(board, terms, "revenue", steps=0).routes)


def _search(board: Board, terms: Terms, goal: Goal, steps: int) -> Answer:
    if not terms.trains or not home_token(board, terms.corporation):
        return Answer([], exact=True)
    # The biggest train comes first. The search knows trains of one type by their having the very same table.
    tables: list[Scores] = []
    for index in range(len(terms.trains) - 1, -1, -1):
        train = terms.trains[index]
        tables.append(tables[-1] if tables and tables[-1].train is train else scores(train, terms.fares, goal))
    found, exact = (
        native.find(board, terms, tables, steps) if native.IN_USE else finding.find(board, terms, tables, steps)
    )
    routes = []
    for index, path, packed in found:
        train, tally = tables[index].train, unpack(packed)
        routes.append(_Route(train, path, tally, best_income(train, terms.fares, goal, tally)))
    return Answer(routes, exact or not routes)
