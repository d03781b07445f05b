"""Writing SVG. Only presentation attributes are used, so a drawing can be inlined under a strict content policy."""

from collections.abc import Iterable
from html import escape

from wight.board.palette import SANS

_NARROW, _WIDE = " .,'·fijlrtI", "mwMW&"


def number(value: float) -> str:
    return f"{round(value, 1) + 0:g}"


def points(*each: complex) -> str:
    return " ".join(f"{number(point.real)},{number(point.imag)}" for point in each)


def tag(name: str, /, *children: str, **attributes: str | float | None) -> str:
    """An element. Children are markup; `stroke_width` is written `stroke-width`, and `class_` `class`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def document(children: Iterable[str], corner: complex, size: complex, **attributes: str | float | None) -> str:
    view_box = points(corner, size).replace(",", " ")
    frame = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": view_box, "font_family": SANS, "text_anchor": "middle"}
    return tag("svg", *children, **frame, **attributes)


def moved(to: complex, *children: str, **attributes: str | float | None) -> str:
    return tag("g", *children, transform=f"translate({points(to)})", **attributes)


def circle(radius: float, at: complex = 0, **attributes: str | float | None) -> str:
    return tag("circle", cx=at.real or None, cy=at.imag or None, r=radius, **attributes)


def box(size: complex, at: complex = 0, **attributes: str | float | None) -> str:
    """A rectangle centred on a point."""
    corner = at - size / 2
    return tag("rect", x=corner.real, y=corner.imag, width=size.real, height=size.imag, **attributes)


def text(words: str, size: float, at: complex = 0, **attributes: str | float | None) -> str:
    """One line, its capitals centred on the height of a point."""
    return tag("text", escape(words), x=at.real or None, y=at.imag + size * 0.36, font_size=size, **attributes)


def text_width(words: str, size: float) -> float:
    """About how wide a line is in an ordinary sans-serif."""
    return size * sum(0.31 if c in _NARROW else 0.82 if c in _WIDE else 0.68 if c.isupper() else 0.55 for c in words)


def fitted(words: str, size: float, at: complex = 0, most: float = 1000, **attributes: str | float | None) -> str:
    """A line held to `text_width`, or to `most`, so that it takes the same room whichever font the viewer has."""
    width = min(text_width(words, size), most)
    return text(words, size, at, textLength=width, lengthAdjust="spacingAndGlyphs", **attributes)
