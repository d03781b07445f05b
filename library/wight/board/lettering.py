"""Finds room on a face for its revenues, its label, its terrain cost and its name."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from wight.board.geometry import overhang, towards, turned
from wight.board.layout import Face
from wight.board.svg import text_width

REVENUE_RADIUS = 9.5
TERRAIN_AT = 27j
_LABEL_RADIUS = 7
_MOST_SPILL = 4
# The sizes of type for a name, each with how much worse it is than the first.
_TYPE_SIZES = {12: 0, 9.5: 40}
# Writing may cross track where nothing else is free, though hardly where it leaves the hex, and never a stop.
_TRACK, _TRACK_AT_EDGE, _SOLID = 1, 3, 30


class _Obstacle(NamedTuple):
    at: complex
    radius: float
    weight: float


@dataclass(frozen=True)
class Marks:
    """The places of a face's revenues and label at rotation 0; they turn with the tile."""

    revenues: tuple[tuple[int, complex], ...]
    label: complex
    obstacles: tuple[_Obstacle, ...]


@dataclass(frozen=True)
class NamePlate:
    """A name's lines, and the centre and size of the upright box that holds them."""

    lines: tuple[str, ...]
    at: complex
    size: complex

    @property
    def type_size(self) -> float:
        return self.size.imag / len(self.lines)


@lru_cache(maxsize=256)
def marks(face: Face) -> Marks:
    rails = [piece.curve.at(step / 8) for piece in face.pieces for step in range(9)]
    obstacles = [_Obstacle(at, 4, _TRACK if overhang(at) < -12 else _TRACK_AT_EDGE) for at in rails]
    obstacles += [_Obstacle(at, stop.radius + 1, _SOLID) for stop in face.stops for at in stop.slots or [stop.at]]
    if face.terrain or face.pier:
        obstacles += [_Obstacle(TERRAIN_AT + x, 10, _SOLID) for x in (-12, 12)]

    def claim(spots: Iterable[complex], radius: float, near: complex) -> complex:
        def trouble(at: complex) -> float:
            crowding = sum(cut * weight for to, size, weight in obstacles if (cut := radius + size - abs(at - to)) > 0)
            return round(crowding + _SOLID * max(0, overhang(at) + radius + 2) + abs(at - near) / 20, 3)

        best = min(spots, key=trouble)
        obstacles.append(_Obstacle(best, radius, _SOLID))
        return best

    revenues = []
    for stop in face.stops:
        if stop.revenue:
            reach = stop.radius + REVENUE_RADIUS + 2
            around = [at + spot for at in stop.slots or [stop.at] for spot in _ring(reach) + _ring(reach + 5)]
            # A figure that lay between two stops could be read as either's.
            others = [(at, each.radius) for each in face.stops if each != stop for at in each.slots or [each.at]]
            clear = [at for at in around if all(abs(at - other) > size + REVENUE_RADIUS + 9 for other, size in others)]
            revenues.append((stop.revenue, claim(clear, REVENUE_RADIUS, stop.at)))
    label = claim(_ring(38) + _ring(47), _LABEL_RADIUS, towards(1.5)) if face.label else 0
    return Marks(tuple(revenues), label, tuple(obstacles))


@lru_cache(maxsize=4096)
def name_plate(name: str, face: Face, rotation: int) -> NamePlate:
    """The clearest place for a name within its own hex, so that it cannot run into a neighbour's."""
    heaviest_first = sorted(marks(face).obstacles, key=lambda each: -each.weight)
    obstacles = [(turned(at, rotation), radius, weight) for at, radius, weight in heaviest_first]
    settings = _settings(name)
    best, least = settings[0], math.inf
    for plate in settings:
        size = plate.size
        for untidiness, spot in _spots(size):
            cost = untidiness + _TYPE_SIZES[plate.type_size]
            if cost >= least:
                break
            for at, radius, weight in obstacles:
                across = abs(at.real - spot.real) - size.real / 2
                down = abs(at.imag - spot.imag) - size.imag / 2
                if across < radius and down < radius:
                    cost += max(0, radius - math.hypot(max(0, across), max(0, down))) * weight
                    if cost >= least:
                        break
            else:
                best, least = NamePlate(plate.lines, spot, size), cost
    return best


@lru_cache(maxsize=128)
def _spots(size: complex) -> list[tuple[float, complex]]:
    """Where a box may go, tidiest first: a name looks best inside its hex, centred, on one line, above the stop."""
    spots = []
    for y in range(-42, 43, 3):
        for x in range(0, 33, 4):
            spill = max(0, overhang(complex(x, abs(y)) + size / 2) + 1)
            if spill > _MOST_SPILL:
                break
            untidiness = spill**2 + 2 * spill + x / 8 + abs(y + 27) / 30 + size.imag / 4
            spots += [(untidiness, complex(side, y)) for side in {x, -x}]
    return sorted(spots, key=lambda spot: (spot[0], spot[1].real, spot[1].imag))


def _settings(name: str) -> list[NamePlate]:
    """The name on one line and, if it has several words, on two; in each size of type."""
    head, _, tail = name.rpartition(" ")
    return [
        NamePlate(lines, 0, complex(max(text_width(line, size) for line in lines), size * len(lines)))
        for size in _TYPE_SIZES
        for lines in ([(name,), (head, tail)] if head else [(name,)])
    ]


def _ring(radius: float) -> list[complex]:
    return [towards(4.5 + step / 4, radius) for step in range(24)]
