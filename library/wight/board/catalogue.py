"""The components, with what a frontend needs to draw them."""

from collections.abc import Iterable
from functools import lru_cache

import wight_engine as engine
from wight.board import palette
from wight.board.geometry import RADIUS, centre
from wight.board.layout import Face, lay_out
from wight.board.tiles import tile_picture
from wight.languages import ENGLISH, in_language
from wight.types import Components, FaceInfo, HouseRulesLike
from wight_engine.box.money import PRICES, SPACE
from wight_engine.options import OPTION_TEXTS
from wight_engine.views.notes import phase_notes, private_notes
from wight_engine.wording import facts_of

_picture = lru_cache(maxsize=128)(tile_picture)


def components(
    options: Iterable[str] = (), house_rules: HouseRulesLike | None = None, *, language: str = ENGLISH
) -> Components:
    """The map, tiles, market, trains, corporations, privates and options, as JSON data, with how to draw them.

    Each hex has its `centre` in the units of `board_svg`, and each stop its place `at`, from that centre at rotation
    0. Each tile has a `picture` in SVG, each corporation a `colour` and an `ink` to write on it, and `drawing` has the
    `radius` of a hex and the styles of `routes`. Phases and privates have `notes` for players, and the market its
    `rows` and the prices of `bankruptcy` and the `end`. Raises InvalidSetup for rules that a game would refuse.
    """
    parts = engine.box_contents(options, house_rules)
    for name, hex_ in parts["hexes"].items():
        _place_stops(name, hex_)
        hex_["centre"] = _pair(centre(name))
    for name, tile in parts["tiles"].items():
        tile["picture"] = _picture(_place_stops(name, tile))
    for name, corporation in parts["corporations"].items():
        corporation["colour"], corporation["ink"] = palette.LIVERIES[name]
    for number, phase in parts["phases"].items():
        phase["notes"] = phase_notes(int(number))
        phase["note_facts"] = list(map(facts_of, phase["notes"]))
    for name, private in parts["privates"].items():
        private["notes"] = private_notes(name)
        private["note_facts"] = list(map(facts_of, private["notes"]))
    parts["market"].update({"bankruptcy": PRICES[0], "end": PRICES[-1], "rows": SPACE})
    parts["drawing"] = {"radius": RADIUS, "routes": [{"colour": c, "dash": dash} for c, dash in palette.ROUTES]}
    parts["options"] = dict(OPTION_TEXTS)
    return in_language(parts, language)


def _place_stops(name: str, printed: FaceInfo) -> Face:
    face = lay_out(name, printed)
    for stop, placed in zip(printed["stops"], face.stops, strict=True):
        stop["at"] = _pair(placed.at)
    return face


def _pair(point: complex) -> list[float]:
    return [round(point.real, 1) + 0, round(point.imag, 1) + 0]
