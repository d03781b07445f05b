"""The components, with what a frontend needs to draw them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import wight_engine as engine
from wight.board import palette
from wight.board.geometry import RADIUS, centre
from wight.board.layout import lay_out
from wight.board.tiles import tile_picture

_picture = lru_cache(maxsize=128)(tile_picture)


def components(options: Iterable[str] = ()) -> dict[str, Any]:
    """The map, tiles, market, trains, corporations, privates and options, as JSON data, with how to draw them.

    Each hex has its `centre` in the units of `board_svg`, and each stop its place `at`, from that centre at rotation
    0. Each tile has a `picture` in SVG, each corporation a `colour` and an `ink` to write on it, and `drawing` has the
    `radius` of a hex and the styles of `routes`. Raises InvalidSetup for options that a game would refuse.
    """
    parts = engine.components(tuple(options))
    for name, printed in (parts["hexes"] | parts["tiles"]).items():
        face = lay_out(name, printed)
        for stop, placed in zip(printed["stops"], face.stops, strict=True):
            stop["at"] = _pair(placed.at)
        printed |= {"centre": _pair(centre(name))} if name in parts["hexes"] else {"picture": _picture(face)}
    for name, corporation in parts["corporations"].items():
        corporation["colour"], corporation["ink"] = palette.LIVERIES[name]
    parts["drawing"] = {"radius": RADIUS, "routes": [{"colour": c, "dash": dash} for c, dash in palette.ROUTES]}
    return parts


def _pair(point: complex) -> list[float]:
    return [round(point.real, 1) + 0, round(point.imag, 1) + 0]
