"""The small pictures on the map, each upright and centred on the origin."""

from wight.board import palette
from wight.board.layout import CITY_RADIUS
from wight.board.lettering import REVENUE_RADIUS, NamePlate
from wight.board.palette import INK, PAPER
from wight.board.svg import box, circle, fitted, moved, tag, text


def slot() -> str:
    return circle(CITY_RADIUS, fill=PAPER, stroke=INK, stroke_width=1.6)


def town() -> str:
    return circle(7.5, fill=INK, stroke=PAPER, stroke_width=1.8)


def halt() -> str:
    return tag("path", d="M0-8.5 8.5 0 0 8.5-8.5 0z", fill=PAPER, stroke=INK, stroke_width=2, stroke_linejoin="round")


def site() -> str:
    """Where a town or a halt will be once track is laid."""
    return circle(4.5, fill=palette.FAINT_INK)


def pier() -> str:
    return box(20 + 20j, rx=4, fill=PAPER, stroke=INK, stroke_width=1.6) + tag(
        "path",
        d="M0-6.5V6M-3.5-3h7M-6 1.5q1 4.5 6 4.5t6-4.5",
        fill="none",
        stroke=INK,
        stroke_width=1.5,
        stroke_linecap="round",
    )


def token(corporation: str) -> str:
    colour, ink = palette.LIVERIES[corporation]
    letters = fitted(corporation, 10.5, most=26, fill=ink, font_weight=700)
    return tag("g", circle(CITY_RADIUS - 1.5, fill=colour), letters, class_="token", data_corporation=corporation)


def bankrupt_token(corporation: str) -> str:
    """Hollow and struck through, as it blocks nobody."""
    colour = palette.LIVERIES[corporation][0]
    ring = circle(CITY_RADIUS - 3, fill="none", stroke=colour, stroke_width=3)
    stroke = tag("path", d="M-9 9 9-9", stroke=palette.WALL, stroke_width=2.5)
    letters = box(22 + 9j, fill=PAPER) + fitted(corporation, 8.5, most=21, fill=INK, font_weight=700)
    return tag("g", ring, stroke, letters, class_="token bankrupt", data_corporation=corporation)


def reservation(corporation: str) -> str:
    """The slot that is kept for a corporation's home token."""
    ring = circle(CITY_RADIUS - 2.5, fill="none", stroke=palette.LIVERIES[corporation][0], stroke_dasharray="3 2")
    letters = fitted(corporation, 9, most=23, fill=palette.FAINT_INK)
    return tag("g", ring, letters, class_="reservation", data_corporation=corporation)


def revenue(amount: int) -> str:
    disc = circle(REVENUE_RADIUS, fill=PAPER, stroke=INK, stroke_width=0.8)
    return disc + fitted(str(amount), 11.5, fill=INK, font_weight=700)


def pier_revenues(by_colour: tuple[tuple[str, int], ...]) -> str:
    return "".join(
        moved(
            21 * (index - 1),
            box(21 + 17j, fill=palette.HEXES[colour], stroke=INK, stroke_width=0.8),
            fitted(str(amount), 11.5, fill=INK, font_weight=700),
        )
        for index, (colour, amount) in enumerate(by_colour)
    )


def label(letter: str) -> str:
    return text(letter, 15, fill=INK, font_weight=700, font_family=palette.SERIF)


def terrain(kind: str) -> str:
    if kind == "mountain":
        return tag("path", d="M-11 7-3-8 2 1 5-3 11 7z", fill=palette.MOUNTAIN)
    waves = "M-10-3q2.5-4 5 0t5 0 5 0 5 0M-10 4q2.5-4 5 0t5 0 5 0 5 0"
    return tag("path", d=waves, fill="none", stroke=palette.WATER, stroke_width=2, stroke_linecap="round")


def terrain_cost(kind: str, cost: int) -> str:
    return moved(-13, terrain(kind)) + fitted(f"£{cost}", 12, 12 + 1j, fill=INK)


def wall(path: str) -> str:
    return tag("path", d=path, stroke=palette.WALL, stroke_width=6, stroke_linecap="round")


def name(plate: NamePlate, ground: str) -> str:
    """A place's name, with a rim in the colour of the ground to keep it legible over track."""
    size, top = plate.type_size, -(len(plate.lines) - 1) / 2
    lines = [fitted(line, size, (top + index) * size * 1j) for index, line in enumerate(plate.lines)]
    rim = tag("g", *lines, stroke=ground, stroke_width=4, stroke_linejoin="round", aria_hidden="true")
    return moved(plate.at, rim, *lines, fill=INK, font_weight=500, class_="name")
