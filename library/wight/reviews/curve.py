"""A review as a picture: a line for each player, and the turning points numbered on it and told below it."""

from collections.abc import Iterator
from textwrap import wrap

from wight.board.palette import FAINT_INK, INK, PAPER, ROUTES
from wight.board.svg import box, circle, document, fitted, points, tag, text, text_width
from wight.types import Review

WIDTH, LEFT, RIGHT, TOP, BOTTOM = 900, 56, 876, 84, 384
RULE = "#dcd8c8"
LINE_HEIGHT, LINE_LENGTH = 19, 112
LEAST_LABEL_GAP = 52
DASHES = ("none", "7 3", "2 3", "9 3 2 3")


def review_svg(review: Review) -> str:
    """An SVG document of a review, with no script or style sheet."""
    parts = [text("Estimated chance to win", 18, LEFT + 28j, text_anchor="start", font_weight=600)]
    parts += [*_legend(review), *_axes(review), *_lines(review)]
    y = BOTTOM + 56
    for number, point in enumerate(review["turning_points"], 1):
        colour = _colour(review, point["player"])
        after = point["position"] + 1
        parts.append(_badge(number, _at(review, after, review["chances"][after][point["player"]]), colour))
        parts.append(_badge(number, complex(LEFT + 9, y), colour))
        for line in wrap(point["text"], LINE_LENGTH):
            parts.append(text(line, 13, complex(LEFT + 28, y), text_anchor="start"))
            y += LINE_HEIGHT
        y += 8
    parts.append(text(review["note"], 12, complex(LEFT, y), text_anchor="start", fill=FAINT_INK))
    size = complex(WIDTH, y + 24)
    paper = [tag("title", "Estimated chance to win"), box(size, size / 2, fill=PAPER)]
    return document([*paper, *parts], 0, size, width=size.real, height=size.imag, fill=INK, role="img")


def _at(review: Review, position: int, chance: float) -> complex:
    across = position / max(1, len(review["chances"]) - 1)
    return complex(LEFT + (RIGHT - LEFT) * across, BOTTOM - (BOTTOM - TOP) * chance)


def _colour(review: Review, player: str) -> str:
    return ROUTES[review["players"].index(player)][0]


def _stroke(review: Review, player: str, *through: complex) -> str:
    dashes, colour = DASHES[review["players"].index(player)], _colour(review, player)
    style: dict[str, str | float] = {"stroke_width": 1.8, "stroke_dasharray": dashes, "stroke_linejoin": "round"}
    return tag("polyline", points=points(*through), fill="none", stroke=colour, **style)


def _legend(review: Review) -> Iterator[str]:
    at, most = LEFT + 58j, (RIGHT - LEFT) / len(review["players"]) - 54
    for player in review["players"]:
        yield _stroke(review, player, at, at + 28)
        yield fitted(player, 13, at + 34, most, text_anchor="start")
        at += 54 + min(text_width(player, 13), most)


def _axes(review: Review) -> Iterator[str]:
    for percent in range(0, 101, 25):
        start = _at(review, 0, percent / 100)
        yield tag("polyline", points=points(start, start + RIGHT - LEFT), stroke=RULE)
        yield text(f"{percent}%", 12, start - 8, text_anchor="end", fill=FAINT_INK)
    free = 0.0
    for start_of in review["rounds"]:
        foot = _at(review, start_of["position"], 0)
        if foot.real >= free and not start_of["name"].startswith("OR"):
            yield tag("polyline", points=points(foot + 5j, complex(foot.real, TOP)), stroke=RULE)
            yield text(start_of["name"], 12, foot + 17j, fill=FAINT_INK)
            free = foot.real + LEAST_LABEL_GAP


def _lines(review: Review) -> Iterator[str]:
    for player in review["players"]:
        yield _stroke(review, player, *(_at(review, n, each[player]) for n, each in enumerate(review["chances"])))


def _badge(number: int, at: complex, colour: str) -> str:
    disc = circle(9, at, fill=colour, stroke=PAPER, stroke_width=1.5)
    return tag("g", disc, text(str(number), 11, at, fill=PAPER, font_weight=700), class_="turning-point")
