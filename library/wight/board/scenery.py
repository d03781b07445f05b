"""All that lies around the hexes: sea, shore, coordinates, title and keys."""

from collections.abc import Collection, Mapping, Sequence

from wight.board import palette, symbols
from wight.board.geometry import RADIUS, centre, neighbour, towards
from wight.board.routes import hex_of
from wight.board.svg import box, fitted, moved, points, tag, text, text_width
from wight.board.tiles import route_line
from wight.languages import translated
from wight.types import HexInfo, PricedRoute, Route
from wight_engine.board.layout import EDGES
from wight_engine.wording import say

CORNER = complex(-98, -92)
SIZE = complex(1176, 796)
LEGEND_ROOM = 86


def draw(hexes: Mapping[str, HexInfo], language: str) -> str:
    land = [hex_id for hex_id, printed in hexes.items() if printed["colour"] != "blue"]
    sea = box(SIZE, CORNER + SIZE / 2, fill=palette.SEA)
    return sea + _shore(land) + _waters(language) + _coordinates(hexes) + _title() + _legend(language)


def run_key(routes: Sequence[Route | PricedRoute], hexes: Mapping[str, HexInfo], language: str) -> str:
    """Which line is which train's, where it runs and, for a priced route, what it earns."""
    captions = []
    for route in routes:
        ends = " – ".join(hexes[hex_of(route["path"][end])].get("name", "?") for end in (0, -1))
        earned = [translated(say("£{amount}", amount=route.get("revenue")), language)] if "revenue" in route else []
        captions.append(", ".join([f"{route['train']}  {ends}", *earned]))
    rows = [moved(24j * n, route_line("M0 0H44", n), _caption(caption, 54)) for n, caption in enumerate(captions)]
    width = max(text_width(caption, 14) for caption in captions)
    return moved(-50 - 42j, _card(-12 - 18j, complex(width + 78, 24 * len(rows) + 12)), *rows, class_="run-key")


def _waters(language: str) -> str:
    places = {say("The Solent"): 150 + 68j, "Spithead": 965 + 60j, say("English Channel"): 925 + 490j}
    names = [text(translated(name, language), 19, at, letter_spacing=2) for name, at in places.items()]
    return tag("g", *names, fill=palette.SEA_INK, font_family=palette.SERIF, font_style="italic", opacity=0.8)


def _shore(land: Collection[str]) -> str:
    """Shallows and a beach, along a line that rounds each corner of the coast."""
    bends = []
    for hex_id in land:
        middle = centre(hex_id)
        for edge in EDGES:
            if neighbour(hex_id, edge) not in land:
                following = neighbour(hex_id, edge + 1)
                onward = centre(following) + towards(edge - 1) if following in land else middle + towards(edge + 1)
                bends.append(
                    f"M{points(middle + towards(edge))}Q{points(middle + towards(edge + 0.5, RADIUS), onward)}"
                )
    bands = zip((*palette.SHALLOWS, palette.SAND), (84, 52, 24), strict=True)
    coast = "".join(bends)
    lines = [tag("path", d=coast, stroke=colour, stroke_width=width) for colour, width in bands]
    return tag("g", *lines, fill="none", stroke_linecap="round")


def _coordinates(hexes: Collection[str]) -> str:
    columns = {hex_id[0]: complex(centre(hex_id).real, CORNER.imag + 13) for hex_id in hexes}
    rows = {hex_id[1:]: complex(CORNER.real + 13, centre(hex_id).imag) for hex_id in hexes}
    return tag("g", *(text(name, 13, at) for name, at in (columns | rows).items()), fill=palette.SEA_INK)


def _title() -> str:
    return moved(
        105 + 560j,
        text("1860", 68, font_weight=700),
        tag("path", d="M-120 40H120", stroke=palette.SEA_INK),
        fitted("Railways on the Isle of Wight", 19, 60j, font_style="italic"),
        fill=palette.SEA_INK,
        font_family=palette.SERIF,
    )


def _legend(language: str) -> str:
    entries = {
        # Translators: the map's legend, which has room for about 13 letters.
        say("City"): tag("g", symbols.slot(), transform="scale(.65)"),
        say("Town"): symbols.town(),
        say("Halt"): symbols.halt(),
        say("Revenue"): symbols.revenue(20),
        say("Unbuilt stop"): symbols.site(),
        say("Hills"): symbols.terrain("mountain"),
        say("Water"): symbols.terrain("water"),
        say("No crossing"): symbols.wall("M-8 0H8"),
    }
    rows = [
        moved(
            complex(112 * (index // 4), 27 * (index % 4)),
            symbol,
            _caption(translated(meaning, language), 20, LEGEND_ROOM),
        )
        for index, (meaning, symbol) in enumerate(entries.items())
    ]
    return moved(840 + 585j, _card(-24 - 21j, 246 + 123j), *rows, class_="legend")


def _card(corner: complex, size: complex) -> str:
    return box(size, corner + size / 2, rx=8, fill=palette.PAPER, opacity=0.7)


def _caption(words: str, x: float, room: float = SIZE.real) -> str:
    return fitted(words, 14, x, room, text_anchor="start", fill=palette.INK)
