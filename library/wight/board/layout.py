"""Where the stops and the track of a tile lie, at rotation 0 and measured from its centre."""

from dataclasses import dataclass

from wight.board.geometry import APOTHEM, Curve, towards, turned, unit
from wight.types import Colour, FaceInfo, HexInfo, StopInfo, StopKind, Terrain

CITY_RADIUS = 16

_COWES = ((4.4, 25), (2.3, 19), (0.3, 30))
_MERSTONE = ((5, 12), (2.85, 31))
_TOWN_AND_HALT = ((3, 6), (0, 29))
_TWO_SITES = ((1.5, 18), (4.5, 18))
_VENTNOR = ((2.35, 25), (0.65, 25))

# For tiles and printed hexes with several stops: each stop's direction, in edges, and its distance from the centre.
_PLACES: dict[str, tuple[tuple[float, float], ...]] = {
    "744": ((0, 22), (3, 22)),
    "745": ((0.2, 27), (1.8, 27)),
    "754": ((0, 27), (2.5, 14)),
    "755": ((0, 27), (3.5, 14)),
    "763": ((2.5, 14), (5.7, 29)),
    "773": ((2.5, 15), (5.5, 30)),
    "775": ((0, 6), (3, 31)),
    **dict.fromkeys(("760", "774"), _VENTNOR),
    **dict.fromkeys(("761", "G7"), _MERSTONE),
    **dict.fromkeys(("782", "783", "784", "785"), _TOWN_AND_HALT),
    **dict.fromkeys(("787", "788", "789", "F2"), _COWES),
    **dict.fromkeys(("H4", "I7"), _TWO_SITES),
}

# The distance from the centre to the middle of a sharp curve, a gentle one and a straight.
_MIDWAY = {1: 30.0, 2: 13.9, 3: 0.0}
# How far a control point lies from its edge, to make those curves arcs of circles.
_PULL = {1: 23.1, 2: 32.2, 3: 34.6}


@dataclass(frozen=True)
class Stop:
    kind: StopKind
    at: complex
    slots: tuple[complex, ...]
    revenue: int

    @property
    def radius(self) -> float:
        return CITY_RADIUS if self.slots else 8


@dataclass(frozen=True)
class Piece:
    """Track between two ends, such as "e2" and "s0"."""

    ends: tuple[str, str]
    curve: Curve


@dataclass(frozen=True)
class Face:
    """What a tile, or a hex with no tile on it, shows."""

    colour: Colour
    label: str | None
    stops: tuple[Stop, ...]
    pieces: tuple[Piece, ...]
    terrain: Terrain | None
    cost: int
    pier: tuple[tuple[str, int], ...]


def lay_out(name: str, printed: FaceInfo, terrain: Terrain | None = None, cost: int = 0) -> Face:
    """The face of a tile or a hex of the components, by its name or id."""
    track = [(first, second) for first, second in printed["track"]]
    stops = []
    pier: tuple[tuple[str, int], ...] = ()
    for stop, at in zip(printed["stops"], _places(name, printed["stops"], track), strict=True):
        revenue = stop.get("revenue", 0)
        if isinstance(revenue, dict):  # the pier's, by phase
            pier, revenue = tuple(revenue.items()), 0
        stops.append(Stop(stop["kind"], at, _slots(at, stop.get("slots", 0)), revenue))
    pieces = tuple(Piece(ends, _curve(ends, stops, track)) for ends in track)
    return Face(printed["colour"], printed.get("label"), tuple(stops), pieces, terrain, cost, pier)


def lay_out_hex(hex_id: str, printed: HexInfo) -> Face:
    return lay_out(hex_id, printed, printed.get("terrain"), printed.get("cost", 0))


def _places(name: str, stops: list[StopInfo], track: list[tuple[str, str]]) -> list[complex]:
    if len(stops) > 1:
        return [towards(*place) for place in _PLACES[name]]
    if stops and stops[0]["kind"] != "city" and len(track) == 2:
        first, second = (int(edge[1]) for edge, _ in track)
        midway = _MIDWAY[_apart(first, second)]
        return [midway and midway * unit(towards(first) + towards(second))]
    return [0j for _ in stops]


def _slots(at: complex, count: int) -> tuple[complex, ...]:
    across = turned(unit(at), 1.5) if at else 1
    return tuple(at + across * CITY_RADIUS * (2 * slot + 1 - count) for slot in range(count))


def _apart(first: int, second: int) -> int:
    return min((first - second) % 6, (second - first) % 6)


def _curve(ends: tuple[str, str], stops: list[Stop], track: list[tuple[str, str]]) -> Curve:
    def place(end: str) -> complex:
        return towards(int(end[1])) if end[0] == "e" else stops[int(end[1])].at

    def control(end: str, other: str) -> complex:
        pull = abs(place(other) - place(end)) * 0.36
        if end[0] == "e":
            pull = _PULL[_apart(int(end[1]), int(other[1]))] if other[0] == "e" else pull
            return towards(int(end[1]), APOTHEM - pull)
        beyond = [far for piece in track if end in piece for far in piece if far not in (end, other)]
        # Track runs smoothly through a town or a halt on a plain line, and straight into any other stop.
        through = len(beyond) == 1 and not stops[int(end[1])].slots
        return place(end) + pull * unit(place(other) - place(beyond[0] if through else end))

    first, second = ends
    return Curve(place(first), control(first, second), control(second, first), place(second))
