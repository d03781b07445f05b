"""Flat-topped hexes on the page. A point is a complex number, with y growing downwards as in SVG."""

import cmath
import math
from dataclasses import dataclass

from wight_engine.board.layout import EDGES
from wight_engine.box.hexes import across

RADIUS = 60
APOTHEM = RADIUS * math.sqrt(3) / 2


def turned(point: complex, sixths: float) -> complex:
    """The point after a clockwise turn about the origin."""
    return point * cmath.exp(1j * math.pi / 3 * sixths)


def towards(edge: float, distance: float = APOTHEM) -> complex:
    """The point at that distance from a hex's centre towards an edge. Edge 0 is south; halves are corners."""
    return turned(1j * distance, edge)


def unit(vector: complex) -> complex:
    return vector / abs(vector)


def centre(hex_id: str) -> complex:
    return complex((ord(hex_id[0]) - ord("A")) * RADIUS * 1.5, (int(hex_id[1:]) - 1) * APOTHEM)


def neighbour(hex_id: str, edge: int) -> str:
    """The id of the hex across an edge, whether or not the map has it."""
    return across(hex_id, edge % 6)


def corners(radius: float = RADIUS) -> list[complex]:
    return [towards(edge + 0.5, radius) for edge in EDGES]


def overhang(point: complex) -> float:
    """How far a point lies outside the hex at the origin; negative inside."""
    x, y = abs(point.real), abs(point.imag)
    return max(y, x * APOTHEM / RADIUS + y / 2) - APOTHEM


@dataclass(frozen=True)
class Curve:
    """A cubic Bézier curve."""

    start: complex
    leaving: complex
    arriving: complex
    end: complex

    def at(self, t: float) -> complex:
        s = 1 - t
        return s**3 * self.start + 3 * s * s * t * self.leaving + 3 * s * t * t * self.arriving + t**3 * self.end
