"""The rules for all routes together, and the price of a whole run."""

from wight_engine.board.board import Board
from wight_engine.box.companies import CHARTERS
from wight_engine.routes.route import Plan, Problem, Trip, follow_path, priced, problems_of
from wight_engine.routes.terms import Terms
from wight_engine.types import PricedRun, RunProblem


def appraise(board: Board, terms: Terms, routes: list[Plan]) -> tuple[PricedRun, list[RunProblem]]:
    """What the routes earn as they stand, and every rule that they break."""
    idle = list(terms.trains)
    trips, prices = [], []
    problems: list[RunProblem] = []
    revenue = subsidy = 0
    for index, route in enumerate(routes):
        if route.train in idle:
            idle.remove(route.train)
        else:
            problems.append({"code": "no_such_train", "message": _no_train(terms, route), "route": index})
        trip = follow_path(board, terms, route.path)
        for code, message in problems_of(board, terms, route, trip):
            problems.append({"code": code, "message": message, "route": index})
        price = priced(board, terms, route, trip)
        revenue += price["revenue"]
        subsidy += price["subsidy"]
        prices.append(price)
        if trip.stops:
            trips.append(trip)
    if trips:
        for code, message in _joint_problems(board, terms, trips):
            problems.append({"code": code, "message": message, "route": None})
    return {"revenue": revenue, "subsidy": subsidy, "routes": prices}, problems


def home_token(board: Board, corporation: str) -> str | None:
    home = board.island.hexes[CHARTERS[corporation].home]
    for city in board.tokens_of(corporation):
        if city in home.stops:
            return city
    return None


def tokens_from_home(board: Board, corporation: str) -> list[str]:
    """The cities that hold its tokens, its home first."""
    home, cities = home_token(board, corporation), board.tokens[corporation]
    return [city for city in cities if city == home] + [city for city in cities if city != home]


def _no_train(terms: Terms, route: Plan) -> str:
    if terms.fares.lease:
        return f"{terms.corporation} is insolvent, and runs one leased {terms.trains[0].name}."
    return f"{terms.corporation} has no {'other ' if route.train in terms.trains else ''}{route.train.name}."


def _joint_problems(board: Board, terms: Terms, trips: list[Trip]) -> list[Problem]:
    problems: list[Problem] = []
    track = [link for trip in trips for link in trip.track]
    if len(set(track)) < len(track):
        problems.append(("shared_track", "The same piece of track is used twice."))
    home = home_token(board, terms.corporation)
    if not any(home in trip.stops for trip in trips):
        problems.append(("no_home", f"One of the routes must include {terms.corporation}'s home token."))
    if len(trips) > 1 and not _hang_together(trips):
        problems.append(("not_joined", "The routes must hang together, each sharing a stop with another."))
    passed = [s for trip in trips for s in trip.stops[1:-1] if terms.is_blocked(board, s)]
    if len(passed) > 1:
        names = " and ".join(map(board.place_name, passed))
        problems.append(("blocked", f"A run may pass through a blocked city once, and this one passes {names}."))
    return problems


def _hang_together(trips: list[Trip]) -> bool:
    joined, apart = set(trips[0].stops), trips[1:]
    while apart:
        touching = next((trip for trip in apart if not joined.isdisjoint(trip.stops)), None)
        if touching is None:
            return False
        joined.update(touching.stops)
        apart.remove(touching)
    return True
