"""The rules for all routes together, and the price of a whole run."""

from wight_engine.board.board import Board
from wight_engine.box.companies import CHARTERS
from wight_engine.routes.route import Plan, Problem, Trip, follow_path, priced, problems_of
from wight_engine.routes.terms import Terms
from wight_engine.types import PricedRun, RefusalCode, RunProblem
from wight_engine.wording import all_of, params_of, say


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
            problems.append(run_problem("no_such_train", _no_train(terms, route), index))
        trip = follow_path(board, terms, route.path)
        for code, message in problems_of(board, terms, route, trip):
            problems.append(run_problem(code, message, index))
        price = priced(board, terms, route, trip)
        revenue += price["revenue"]
        subsidy += price["subsidy"]
        prices.append(price)
        if trip.stops:
            trips.append(trip)
    if trips:
        for code, message in _joint_problems(board, terms, trips):
            problems.append(run_problem(code, message))
    return {"revenue": revenue, "subsidy": subsidy, "routes": prices}, problems


def run_problem(code: RefusalCode, message: str, route: int | None = None) -> RunProblem:
    return {"code": code, "message": message, "params": params_of(message), "route": route}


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
        return say(
            "{corporation} is insolvent, and runs one leased {train}.",
            corporation=terms.corporation,
            train=terms.trains[0].name,
        )
    if route.train in terms.trains:
        return say("{corporation} has no other {train}.", corporation=terms.corporation, train=route.train.name)
    return say("{corporation} has no {train}.", corporation=terms.corporation, train=route.train.name)


def _joint_problems(board: Board, terms: Terms, trips: list[Trip]) -> list[Problem]:
    problems: list[Problem] = []
    track = [link for trip in trips for link in trip.track]
    if len(set(track)) < len(track):
        problems.append(("shared_track", say("The same piece of track is used twice.")))
    home = home_token(board, terms.corporation)
    if not any(home in trip.stops for trip in trips):
        problems.append(
            (
                "no_home",
                say("One of the routes must include {corporation}'s home token.", corporation=terms.corporation),
            )
        )
    if len(trips) > 1 and not _hang_together(trips):
        problems.append(("not_joined", say("The routes must hang together, each sharing a stop with another.")))
    passed = [s for trip in trips for s in trip.stops[1:-1] if terms.is_blocked(board, s)]
    if len(passed) > 1:
        places = all_of(map(board.place_name, passed), " and ")
        problems.append(
            ("blocked", say("A run may pass through a blocked city once, and this one passes {places}.", places=places))
        )
    return problems


def _hang_together(trips: list[Trip]) -> bool:
    reached, apart = set(trips[0].stops), trips[1:]
    while apart:
        touching = next((trip for trip in apart if not reached.isdisjoint(trip.stops)), None)
        if touching is None:
            return False
        reached.update(touching.stops)
        apart.remove(touching)
    return True
