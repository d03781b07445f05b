"""Puts the board of a game together."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import escape

from wight.board import palette, scenery, symbols
from wight.board.geometry import RADIUS, centre, neighbour, towards
from wight.board.layout import Face, lay_out, lay_out_hex
from wight.board.lettering import name_plate
from wight.board.routes import Stretch, stretches
from wight.board.svg import document, moved, points, tag
from wight.board.tiles import Dressing, draw_face
from wight.languages import ENGLISH, translated
from wight.types import Components, HexInfo, LaidTile, PricedRoute, Route, View
from wight_engine import Game, box_contents
from wight_engine.board.layout import EDGES
from wight_engine.box.companies import HOME_CITY
from wight_engine.wording import say


def board_svg(game: Game, routes: Sequence[Route | PricedRoute] | None = None, language: str = ENGLISH) -> str:
    """The map of a game as an SVG document, with no script, style sheet or outside resource in it.

    `routes`, as in a `run_routes` command or from `best_run`, are each marked with a colour and a pattern.
    The legend is in the `language`.
    Raises ValueError for a route that is malformed, whose train does not exist or whose path leaves the track.
    """
    state, routes = game.view(), routes or ()
    parts, faces = _printed(tuple(game.options))
    hexes = parts["hexes"]
    unmarked = _stretches_of(routes, parts)
    slots = _slot_contents(state)
    drawn, names = [], []
    for hex_id, printed in hexes.items():
        laid = state["tiles"].get(hex_id)
        face, rotation = (faces[laid["tile"]], laid["rotation"]) if laid else (faces[hex_id], 0)
        dressing = _dress(hex_id, face, rotation, slots, unmarked)
        tooltip = tag("title", escape(translated(_describe(hex_id, printed, laid), language)))
        data = {
            "data_hex": hex_id,
            "data_tile": laid["tile"] if laid else None,
            "data_rotation": rotation if laid else None,
        }
        drawn.append(moved(centre(hex_id), tooltip, draw_face(face, rotation, dressing), class_="hex", **data))
        if "name" in printed:
            plate = name_plate(printed["name"], face, rotation)
            names.append(moved(centre(hex_id), symbols.name(plate, palette.HEXES[face.colour]), data_names=hex_id))
    for (hex_id, _), index in unmarked.items():
        raise ValueError(f"Route {index + 1} does not follow the track at {hex_id}.")
    layers = [
        tag("title", escape(translated(say("The map of 1860: Railways on the Isle of Wight"), language))),
        tag("g", scenery.draw(hexes, language), class_="scenery", aria_hidden="true"),
        tag("g", *drawn, class_="hexes"),
        tag("g", _walls(hexes), class_="walls", pointer_events="none"),
        tag("g", *names, class_="names", pointer_events="none"),
        scenery.run_key(routes, hexes, language) if routes else "",
    ]
    return document(layers, scenery.CORNER, scenery.SIZE, class_="board")


def board_png(game: Game, routes: Sequence[Route | PricedRoute] | None = None, language: str = ENGLISH) -> bytes:
    """The picture of `board_svg` as a PNG, 1,600 pixels wide."""
    from wight.board.raster import rasterised  # the renderer and its fonts would slow every `import wight`

    return rasterised(board_svg(game, routes, language))


@lru_cache(maxsize=16)
def _printed(options: tuple[str, ...]) -> tuple[Components, dict[str, Face]]:
    """The components, and the face of each tile and hex."""
    parts = box_contents(options)
    hexes = {name: lay_out_hex(name, printed) for name, printed in parts["hexes"].items()}
    return parts, hexes | {name: lay_out(name, tile) for name, tile in parts["tiles"].items()}


def _stretches_of(routes: Sequence[Route | PricedRoute], parts: Components) -> dict[Stretch, int]:
    if isinstance(routes, Mapping):
        raise ValueError('The routes must be a list, such as game.best_run()["routes"].')
    for index, route in enumerate(routes):
        if not _has_the_form_of_a_route(route):
            raise ValueError(f"Route {index + 1} must have a `train` as text, and a `path` as a list of texts.")
        if route["train"] not in parts["trains"]:
            raise ValueError(f"Route {index + 1} is for a train that does not exist: {route['train']!r}.")
        if len(route["path"]) < 2:
            raise ValueError(f"Route {index + 1} has fewer than two stops.")
    return {stretch: index for index, route in enumerate(routes) for stretch in stretches(route["path"])}


def _has_the_form_of_a_route(route: object) -> bool:
    if not isinstance(route, Mapping) or not isinstance(path := route.get("path"), list | tuple):
        return False
    return all(isinstance(text, str) for text in (route.get("train"), *path))


def _slot_contents(state: View) -> dict[str, list[str]]:
    """The tokens and reservations in each city."""
    slots: dict[str, list[str]] = {}
    for name, corporation in state["corporations"].items():
        token = symbols.bankrupt_token if "bankrupt" in corporation["status"] else symbols.token
        for stop in corporation["tokens"]:
            slots.setdefault(stop, []).append(token(name))
    for name, corporation in state["corporations"].items():
        if not corporation["tokens"]:
            slots.setdefault(HOME_CITY[name], []).append(symbols.reservation(name))
    return slots


def _dress(
    hex_id: str, face: Face, rotation: int, slots: dict[str, list[str]], unmarked: dict[Stretch, int]
) -> Dressing:
    """What lies on this hex. The stretches that it has are taken out of `unmarked`."""
    stops = {f"s{index}": f"{hex_id}-{index}" for index in range(len(face.stops))}
    ids = stops | {f"e{edge}": neighbour(hex_id, edge + rotation) for edge in EDGES}
    own = {piece.ends: (hex_id, frozenset(ids[end] for end in piece.ends)) for piece in face.pieces}
    routes = {ends: unmarked.pop(stretch) for ends, stretch in own.items() if stretch in unmarked}
    return Dressing(ids, {end: slots.get(stop, []) for end, stop in stops.items()}, routes)


def _describe(hex_id: str, printed: HexInfo, laid: LaidTile | None) -> str:
    place = f"{hex_id} {printed.get('name', '')}".strip()
    if laid:
        return say("{place}: tile {tile}", place=place, tile=laid["tile"])
    if "terrain" not in printed:
        return place
    if printed["terrain"] == "mountain":
        return say("{place}: mountain, £{cost}", place=place, cost=printed["cost"])
    return say("{place}: water, £{cost}", place=place, cost=printed["cost"])


def _walls(hexes: dict[str, HexInfo]) -> str:
    # Both hexes may list the wall between them.
    pairs = {
        frozenset((hex_id, neighbour(hex_id, edge))): (centre(hex_id), edge)
        for hex_id, printed in hexes.items()
        for edge in printed.get("walls", ())
    }
    return "".join(
        symbols.wall(f"M{points(middle + towards(edge - 0.5, RADIUS), middle + towards(edge + 0.5, RADIUS))}")
        for middle, edge in pairs.values()
    )
