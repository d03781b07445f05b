"""The rules for all routes together, and the price of a whole run."""

from collections.abc import Sequence
from typing import Final

from wight_engine.board.board import Board
from wight_engine.board.island import STOP_NUMBER, island
from wight_engine.board.links import Link
from wight_engine.box.companies import CHARTERS
from wight_engine.box.trains import TRAINS, Train
from wight_engine.routes.route import Problem, Trip, priced, problems_of
from wight_engine.routes.terms import Terms
from wight_engine.types import PricedRoute, PricedRun, RefusalCode, Route, RunProblem
from wight_engine.wording import all_of, params_of, say

_HOME_STOPS: Final[dict[str, int]] = {
    name: sum([1 << number for number in island(False).hexes[charter.home].numbers])
    for name, charter in CHARTERS.items()
}


class Appraisal:
    """What the routes earn as they stand, and every rule that they break."""

    def __init__(self, board: Board, terms: Terms, routes: Sequence[Route | PricedRoute]) -> None:
        self.trips: list[Trip] = []
        self.problems: list[RunProblem] = []
        self.revenue = 0
        self.subsidy = 0
        running: list[Trip] = []
        for route in routes:
            index, train = len(self.trips), TRAINS[route["train"]]
            if not _is_idle(terms, self.trips, train):
                self.problems.append(run_problem("no_such_train", _no_train(terms, train), index))
            trip = Trip(board, terms, train, route["path"], route.get("halts"))
            for code, message in problems_of(board, terms, trip):
                self.problems.append(run_problem(code, message, index))
            self.revenue += trip.earned.revenue
            self.subsidy += trip.earned.subsidy
            self.trips.append(trip)
            if trip.nodes:
                running.append(trip)
        if running:
            for code, message in _joint_problems(board, terms, running):
                self.problems.append(run_problem(code, message))

    def priced(self) -> PricedRun:
        routes = [priced(trip.train, trip.path, trip.nodes, trip.tally, trip.earned) for trip in self.trips]
        return {"revenue": self.revenue, "subsidy": self.subsidy, "routes": routes}


def _is_idle(terms: Terms, trips: list[Trip], train: Train) -> bool:
    idle = 0
    for owned in terms.trains:
        idle += owned is train
    for trip in trips:
        idle -= trip.train is train
    return idle > 0


def run_problem(code: RefusalCode, message: str, route: int | None = None) -> RunProblem:
    return {"code": code, "message": message, "params": params_of(message), "route": route}


def home_token(board: Board, corporation: str) -> int:
    """The `bit` of its city, or 0."""
    return board.cities_of(corporation) & _HOME_STOPS[corporation]


def tokens_from_home(board: Board, corporation: str) -> list[str]:
    """The cities that hold its tokens, its home first."""
    home = home_token(board, corporation)
    cities: list[str] = []
    for city in board.tokens[corporation]:
        if home >> STOP_NUMBER[city] & 1:
            cities.insert(0, city)
        else:
            cities.append(city)
    return cities


def _no_train(terms: Terms, train: Train) -> str:
    if terms.fares.lease:
        return say(
            "{corporation} is insolvent, and runs one leased {train}.",
            corporation=terms.corporation,
            train=terms.trains[0].name,
        )
    if train in terms.trains:
        return say("{corporation} has no other {train}.", corporation=terms.corporation, train=train.name)
    return say("{corporation} has no {train}.", corporation=terms.corporation, train=train.name)


def _joint_problems(board: Board, terms: Terms, trips: list[Trip]) -> list[Problem]:
    problems: list[Problem] = []
    if _share_track(trips):
        problems.append(("shared_track", say("The same piece of track is used twice.")))
    home, visited = home_token(board, terms.corporation), 0
    for trip in trips:
        visited |= trip.visited
    if not visited & home:
        problems.append(
            (
                "no_home",
                say("One of the routes must include {corporation}'s home token.", corporation=terms.corporation),
            )
        )
    if len(trips) > 1 and not _hang_together(trips):
        problems.append(("not_joined", say("The routes must hang together, each sharing a stop with another.")))
    blocked = visited & terms.blocked(board)
    if not blocked:
        return problems
    passed = [node.name for trip in trips for node in trip.nodes[1:-1] if blocked & node.bit]
    if len(passed) > 1:
        places = all_of(map(board.place_name, passed), " and ")
        problems.append(
            ("blocked", say("A run may pass through a blocked city once, and this one passes {places}.", places=places))
        )
    return problems


def _share_track(trips: list[Trip]) -> bool:
    if len(trips) == 1 and not trips[0].repeats_stop:
        return False
    used: list[Link] = []
    visited = 0
    for trip in trips:
        visited |= trip.nodes[0].bit
        for link in trip.links:
            if visited & link.bit:  # or else its track is new too
                for earlier in used:
                    if earlier.key == link.key:
                        return True
            visited |= link.bit
            used.append(link)
    return False


def _hang_together(trips: list[Trip]) -> bool:
    reached = trips[0].visited
    for _ in trips:  # each round joins one more, if any can be joined
        for trip in trips:
            if reached & trip.visited:
                reached |= trip.visited
    return all(reached & trip.visited for trip in trips)
