"""The rules for each route on its own."""

from wight_engine.board.board import Board
from wight_engine.box.trains import Train
from wight_engine.errors import quoted
from wight_engine.routes.income import Income, Tally, has_flat_rate, income, is_too_long, length, most_halts
from wight_engine.routes.terms import Terms
from wight_engine.types import PricedRoute, RefusalCode
from wight_engine.wording import say

Problem = tuple[RefusalCode, str]  # and its message


class Plan:
    """A route that has not been checked yet."""

    def __init__(self, train: Train, path: list[str], halts: int | None = None) -> None:
        self.train = train
        self.path = path
        self.halts = halts


class Trip:
    """A route's path, as far as it follows real track."""

    def __init__(self, stops: list[str], hexes: list[str], track: list[int], tally: Tally, astray: str | None) -> None:
        self.stops = stops
        self.hexes = hexes  # each time it enters one
        self.track = track  # of each link
        self.tally = tally
        self.astray = astray  # why it does not follow real track


def follow_path(board: Board, terms: Terms, path: list[str]) -> Trip:
    if not path or path[0] not in board.stops:
        cause = (
            say("A path must begin at a stop, and {name} is none.", name=quoted(path[0]))
            if path
            else say("The path is empty.")
        )
        return Trip([], [], [], Tally(0, 0, [], 0), cause)
    here, hex_of = path[0], board.island.hex_of
    stops, hexes, track = [here], [hex_of[here].id], []
    via: tuple[str, ...] = ()
    astray: str | None = None if len(path) > 1 else say("A route needs two stops or more.")
    for name in path[1:]:
        if name not in board.stops:
            via += (name,)
            continue
        for link in board.links[here]:
            if link.to == name and link.via == via:
                break
        else:
            astray = say("No track leads that way from {start} to {end}.", start=here, end=name)
            break
        if via:
            hexes += via
        if via or hex_of[name].id != hexes[-1]:
            hexes.append(hex_of[name].id)
        stops.append(name)
        track.append(link.track)
        here, via = name, ()
    if via and not astray:
        astray = say("A path must end at a stop, and {name} is none.", name=quoted(via[-1]))
    return Trip(stops, hexes, track, _tally(board, terms, stops), astray)


def _tally(board: Board, terms: Terms, stops: list[str]) -> Tally:
    cities = city_revenue = halts = 0
    towns = []
    for name in stops:
        stop = board.stops[name]
        if stop.kind == "halt":
            halts += 1
        elif stop.kind == "town":
            towns.append(stop.revenue)
        else:
            cities += 1
            city_revenue += terms.revenue(stop)
    towns.sort()
    towns.reverse()
    return Tally(cities, city_revenue, towns, halts)


def problems_of(board: Board, terms: Terms, route: Plan, trip: Trip) -> list[Problem]:
    problems: list[Problem] = []
    train, fares, stops, tally = route.train, terms.fares, trip.stops, trip.tally
    if trip.astray:
        problems.append(("no_such_track", trip.astray))
    if not stops:
        return problems
    if len(set(stops)) < len(stops):
        place = board.place_name(_repeated(stops))
        problems.append(("repeats_stop", say("The {train} visits {place} twice.", train=train.name, place=place)))
    if not terms.re_enter_hexes and len(set(trip.hexes)) < len(trip.hexes):
        hex = _repeated(trip.hexes)
        problems.append(("reenters_hex", say("The {train} comes back to hex {hex}.", train=train.name, hex=hex)))
    if board.stops[stops[0]].kind == "halt" or board.stops[stops[-1]].kind == "halt":
        problems.append(("ends_in_halt", say("The {train} starts or ends at a halt.", train=train.name)))
    if not any(city in stops for city in board.tokens_of(terms.corporation)):
        problems.append(
            (
                "no_token",
                say(
                    "The {train} calls at no city with a token of {corporation}.",
                    train=train.name,
                    corporation=terms.corporation,
                ),
            )
        )
    if is_too_long(train, fares, tally):
        problems.append(("too_long", _too_long(terms, route, tally)))
    elif route.halts is not None and not _may_count(terms, route, tally):
        problems.append(("bad_halts", _bad_halts(train, most_halts(train, fares, tally), route.halts)))
    return problems


def _bad_halts(train: Train, most: int, halts: int) -> str:
    if most:
        return say("The {train} may count 0 to {most} halts, not {halts}.", train=train.name, most=most, halts=halts)
    return say("The {train} may count no halts, not {halts}.", train=train.name, halts=halts)


def _may_count(terms: Terms, route: Plan, tally: Tally) -> bool:
    return has_flat_rate(terms.fares) or 0 <= (route.halts or 0) <= most_halts(route.train, terms.fares, tally)


def _too_long(terms: Terms, route: Plan, tally: Tally) -> str:
    train = route.train
    if tally.cities > train.cities:
        most, cities = train.cities, tally.cities
        return say(
            "The {train} may call at {most} cities, and this route has {cities}.",
            train=train.name,
            most=most,
            cities=cities,
        )
    most, stops = length(train, terms.fares), tally.cities + len(tally.towns)
    return say(
        "The {train} may count {most} cities and towns, and this route has {stops}.",
        train=train.name,
        most=most,
        stops=stops,
    )


def _repeated(names: list[str]) -> str:
    return next(name for name in names if names.count(name) > 1)


def priced(board: Board, terms: Terms, route: Plan, trip: Trip) -> PricedRoute:
    """The route with its income and counted stops. It is still valid in a command."""
    halts = route.halts if route.halts is not None and _may_count(terms, route, trip.tally) else None
    earned = income(route.train, terms.fares, trip.tally, halts)
    return priced_as(board, route.train, route.path, trip.stops, trip.tally, earned)


def priced_as(
    board: Board, train: Train, path: list[str], stops: list[str], tally: Tally, earned: Income
) -> PricedRoute:
    counted, towns_left, halts_left = [], tally.towns[: earned.towns], earned.halts
    for name in stops:
        stop = board.stops[name]
        if stop.kind == "town":
            if stop.revenue not in towns_left:
                continue
            towns_left.remove(stop.revenue)
        elif stop.kind == "halt":
            if not halts_left:
                continue
            halts_left -= 1
        counted.append(name)
    return {
        "train": train.name,
        "path": path,
        "halts": earned.halts,
        "counted": counted,
        "revenue": earned.revenue,
        "subsidy": earned.subsidy,
    }
