"""The rules for each route on its own."""

from wight_engine.board.board import Board, Node
from wight_engine.board.links import DEAD_END, Link
from wight_engine.box.trains import Train
from wight_engine.errors import quoted
from wight_engine.routes.income import Income, Tally, income, is_too_long, length, most_halts
from wight_engine.routes.terms import Terms
from wight_engine.types import PricedRoute, RefusalCode
from wight_engine.wording import say

Problem = tuple[RefusalCode, str]  # and its message


class Trip:
    """A route, as far as its path follows real track."""

    def __init__(self, board: Board, terms: Terms, train: Train, path: list[str], halts: int | None) -> None:
        self.train = train
        self.path = path
        self.halts = halts  # as asked for
        self.nodes: list[Node] = []
        self.links: list[Link] = []
        self.visited = 0  # a set of stops
        self.repeats_stop = False
        self.reenters_hex = False
        self.astray = self._follow(board)  # why it does not follow real track
        self.tally = _tally(terms, self.nodes)
        self.earned = income(
            train, terms.fares, self.tally, halts if _may_count(terms, train, halts, self.tally) else None
        )

    def _follow(self, board: Board) -> str | None:
        path = self.path
        if not path:
            return say("The path is empty.")
        here = board.find(path[0])
        if here is None:
            return say("A path must begin at a stop, and {name} is none.", name=quoted(path[0]))
        self.nodes.append(here)
        self.visited, entered, position = here.bit, here.hex_bit, 1
        while position < len(path):
            link = _link_along(here, path, position)
            if link is None:
                return _no_track(board, here, path[position:])
            here = board.nodes[link.number]
            assert here is not None
            self.nodes.append(here)
            self.links.append(link)
            if self.visited & here.bit:
                self.repeats_stop = True
            if entered & link.entered or link.crosses_itself:
                self.reenters_hex = True
            self.visited |= here.bit
            entered |= link.entered
            position += len(link.via) + 1
        return None if self.links else say("A route needs two stops or more.")


def _link_along(node: Node, path: list[str], position: int) -> Link | None:
    for link in node.links:
        via = link.via
        if not via:
            if path[position] == link.to and link.number != DEAD_END:
                return link
            continue
        end = position + len(via)
        if end < len(path) and path[end] == link.to and link.number != DEAD_END:
            for crossed in range(len(via)):
                if path[position + crossed] != via[crossed]:
                    break
            else:
                return link
    return None


def _no_track(board: Board, start: Node, rest: list[str]) -> str:
    for name in rest:
        if board.find(name):
            return say("No track leads that way from {start} to {end}.", start=start.name, end=name)
    return say("A path must end at a stop, and {name} is none.", name=quoted(rest[-1]))


def _tally(terms: Terms, nodes: list[Node]) -> Tally:
    cities = city_revenue = halts = 0
    towns = []
    for node in nodes:
        if node.is_halt:
            halts += 1
        elif node.is_town:
            towns.append(node.stop.revenue)
        else:
            cities += 1
            city_revenue += node.stop.revenue if node.slots else terms.revenue(node.stop)
    if len(towns) > 1:
        towns.sort()
        towns.reverse()
    return Tally(cities, city_revenue, towns, halts)


def problems_of(board: Board, terms: Terms, trip: Trip) -> list[Problem]:
    problems: list[Problem] = []
    train, fares, nodes, tally = trip.train, terms.fares, trip.nodes, trip.tally
    if trip.astray:
        problems.append(("no_such_track", trip.astray))
    if not nodes:
        return problems
    if trip.repeats_stop:
        place = board.place_name(_repeated([node.name for node in nodes]))
        problems.append(("repeats_stop", say("The {train} visits {place} twice.", train=train.name, place=place)))
    if trip.reenters_hex and not terms.re_enter_hexes:
        entered = [hex for link in trip.links if link.entered for hex in (*link.via, link.hex.id)]
        hex = _repeated([nodes[0].hex.id, *entered])
        problems.append(("reenters_hex", say("The {train} comes back to hex {hex}.", train=train.name, hex=hex)))
    if nodes[0].is_halt or nodes[-1].is_halt:
        problems.append(("ends_in_halt", say("The {train} starts or ends at a halt.", train=train.name)))
    if not trip.visited & board.cities_of(terms.corporation):
        message = say(
            "The {train} calls at no city with a token of {corporation}.",
            train=train.name,
            corporation=terms.corporation,
        )
        problems.append(("no_token", message))
    if is_too_long(train, fares, tally):
        problems.append(("too_long", _too_long(terms, train, tally)))
    elif trip.halts is not None and not _may_count(terms, train, trip.halts, tally):
        problems.append(("bad_halts", _bad_halts(train, most_halts(train, fares, tally), trip.halts)))
    return problems


def _bad_halts(train: Train, most: int, halts: int) -> str:
    if most:
        return say("The {train} may count 0 to {most} halts, not {halts}.", train=train.name, most=most, halts=halts)
    return say("The {train} may count no halts, not {halts}.", train=train.name, halts=halts)


def _may_count(terms: Terms, train: Train, halts: int | None, tally: Tally) -> bool:
    return halts is None or terms.fares.has_flat_rate or 0 <= halts <= most_halts(train, terms.fares, tally)


def _too_long(terms: Terms, train: Train, tally: Tally) -> str:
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


def priced(train: Train, path: list[str], nodes: list[Node], tally: Tally, earned: Income) -> PricedRoute:
    """The route with its income and counted stops. It is still valid in a command."""
    counted, towns_left, halts_left = [], tally.towns[: earned.towns], earned.halts
    for node in nodes:
        if node.is_town:
            if node.stop.revenue not in towns_left:
                continue
            towns_left.remove(node.stop.revenue)
        elif node.is_halt:
            if not halts_left:
                continue
            halts_left -= 1
        counted.append(node.name)
    return {
        "train": train.name,
        "path": path,
        "halts": earned.halts,
        "counted": counted,
        "revenue": earned.revenue,
        "subsidy": earned.subsidy,
    }
