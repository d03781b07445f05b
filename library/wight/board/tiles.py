"""Draws one face: a tile, or a hex as printed."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wight.board import palette, symbols
from wight.board.geometry import APOTHEM, RADIUS, corners
from wight.board.layout import CITY_RADIUS, Face, Piece, Stop
from wight.board.lettering import TERRAIN_AT, marks
from wight.board.svg import document, moved, points, tag

# Just inside the hex, so that no outline lies over the track of a neighbour.
_OUTLINE = points(*corners(RADIUS - 0.5))


@dataclass(frozen=True)
class Dressing:
    """What a game adds to a face, by the names of its ends ("e2", "s0")."""

    ids: Mapping[str, str] = field(default_factory=dict)  # a stop's id, or that of the hex across an edge
    slots: Mapping[str, list[str]] = field(default_factory=dict)  # markup for each slot in use
    routes: Mapping[tuple[str, str], int] = field(default_factory=dict)  # which route of the run uses a piece


def draw_face(face: Face, rotation: int, dressing: Dressing) -> str:
    """The face about the origin. It turns as a group of class `turned`, and each `upright` in it turns back."""

    def upright(at: complex, markup: str) -> str:
        return moved(
            at, tag("g", markup, class_="upright", transform=f"rotate({-60 * rotation})" if rotation else None)
        )

    def draw_stop(end: str, stop: Stop) -> str:
        if stop.slots:
            contents = dressing.slots.get(end, []) + [""] * len(stop.slots)
            parts = [_bridge(stop), *(upright(at, symbols.slot() + contents[n]) for n, at in enumerate(stop.slots))]
        else:
            built = any(end in piece.ends for piece in face.pieces)
            symbol = {"town": symbols.town, "halt": symbols.halt, "pier": symbols.pier}[stop.kind]
            parts = [upright(stop.at, symbol() if built else symbols.site())]
        return tag("g", *parts, class_=f"stop {stop.kind}", data_stop=dressing.ids.get(end))

    places = marks(face)
    parts = [_draw_piece(piece, face, dressing) for piece in face.pieces]
    parts += [draw_stop(f"s{index}", stop) for index, stop in enumerate(face.stops)]
    parts += [upright(at, symbols.revenue(amount)) for amount, at in places.revenues]
    if face.label:
        parts.append(upright(places.label, symbols.label(face.label)))
    if face.terrain:
        parts.append(moved(TERRAIN_AT if face.stops else 0, symbols.terrain_cost(face.terrain, face.cost)))
    if face.pier:
        parts.append(moved(TERRAIN_AT + 4 + 4j, symbols.pier_revenues(face.pier)))
    paint = {"fill": palette.HEXES[face.colour], "stroke": palette.GRID, "stroke_opacity": "0.25"}
    ground = tag("polygon", points=_OUTLINE, class_="ground", **paint)
    return ground + tag("g", *parts, class_="turned", transform=f"rotate({60 * rotation})" if rotation else None)


def tile_picture(face: Face) -> str:
    """A tile on its own, as an SVG document."""
    half = complex(RADIUS + 1, APOTHEM + 1)
    return document([draw_face(face, 0, Dressing())], -half, 2 * half)


def route_line(path: str, index: int) -> str:
    """Track as the route of that number shows it."""
    colour, dash = palette.ROUTES[index % len(palette.ROUTES)]
    band = tag("path", d=path, stroke=colour, stroke_width=11)
    pattern = tag("path", d=path, stroke=palette.PAPER, stroke_width=3, stroke_dasharray=dash, stroke_linecap="round")
    return tag("g", band, pattern, fill="none", class_="route", data_route=index)


def _draw_piece(piece: Piece, face: Face, dressing: Dressing) -> str:
    curve = piece.curve
    path = f"M{points(curve.start)}C{points(curve.leaving, curve.arriving, curve.end)}"
    # A gap beside plain track shows that it bridges the track beneath and does not join it.
    parts = [] if face.stops else [tag("path", d=path, stroke=palette.HEXES[face.colour], stroke_width=13)]
    parts.append(tag("path", d=path, stroke=palette.INK, stroke_width=6))
    if piece.ends in dressing.routes:
        parts.append(route_line(path, dressing.routes[piece.ends]))
    ends = " ".join(sorted(dressing.ids[end] for end in piece.ends)) if dressing.ids else None
    return tag("g", *parts, fill="none", class_="track", data_ends=ends)


def _bridge(city: Stop) -> str:
    """The ground that joins the slots of a larger city."""
    if len(city.slots) < 2:
        return ""
    path = f"M{points(city.slots[0], city.slots[-1])}"
    return "".join(
        tag("path", d=path, stroke=colour, stroke_width=2 * CITY_RADIUS + rim)
        for colour, rim in ((palette.INK, 1.6), (palette.PAPER, -1.6))
    )
