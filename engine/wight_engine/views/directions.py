"""Track and cities for someone who cannot point at the map: first as facts, and from those in words."""

from wight_engine.board.board import Board
from wight_engine.board.island import Hex
from wight_engine.board.layout import STOP, Layout
from wight_engine.types import Json
from wight_engine.wording import all_of, joined, say, template

# In the order of the edges.
DIRECTIONS = {
    "south": say("south"),
    "south-west": say("south-west"),
    "north-west": say("north-west"),
    "north": say("north"),
    "north-east": say("north-east"),
    "south-east": say("south-east"),
}
_BY_EDGE = tuple(DIRECTIONS)
_FROM = {
    # Translators: {exits} is a list such as "north to Cowes and south-east".
    "city": template("from a city {exits}"),
    "town": template("from a town {exits}"),
    "halt": template("from a halt {exits}"),
    "pier": template("from a pier {exits}"),
}


def track_facts(hex: Hex, layout: Layout) -> list[Json]:
    """The `exits` of each piece of plain track, and of each stop. Where there are several stops, also which `stop`."""
    stops = layout.tile.stops
    parts: list[Json] = [{"exits": _exits(hex, piece)} for piece in layout.pieces if piece[1] < STOP]
    for index, stop in enumerate(stops):
        if exits := _exits(hex, layout.joined[STOP + index]):
            parts.append({"exits": exits} if len(stops) == 1 else {"stop": stop.kind, "exits": exits})
    return parts


def track_in_words(parts: list[Json]) -> str:
    words = [(part.get("stop"), _exits_in_words(part["exits"])) for part in parts]
    return joined([say(_FROM[stop], exits=exits) if stop else exits for stop, exits in words], "; ")


def city_facts(board: Board, city: str) -> Json:
    """Where a hex has two cities, each is also told by its revenue and its track."""
    hex = board.island.hex_of[city]
    layout, facts = board.layouts[hex.index], {"stop": city, "place": board.place_name(city)}
    if layout.tile.cities == 1:
        return facts
    exits = _exits(hex, layout.joined[STOP + hex.stops.index(city)])
    return {**facts, "revenue": board.node(city).stop.revenue, "exits": exits}


def city_in_words(facts: Json) -> str:
    name = f"{facts['place']} ({facts['stop']})"
    if "exits" not in facts:
        return name
    revenue, exits = facts["revenue"], _exits_in_words(facts["exits"])
    # Translators: {exits} is a list such as "north to Cowes and south-east".
    return say("the £{revenue} city of {place} that has track {exits}", revenue=revenue, place=name, exits=exits)


def _exits(hex: Hex, ends: tuple[int, ...]) -> list[Json]:
    exits: list[Json] = []
    for edge in sorted(ends):
        if edge < STOP:
            beyond = hex.neighbours.get(edge)
            exits.append({"direction": _BY_EDGE[edge], "to": (beyond.name or beyond.id) if beyond else None})
    return exits


def _exits_in_words(exits: list[Json]) -> str:
    return all_of([_exit_in_words(DIRECTIONS[each["direction"]], each["to"]) for each in exits])


def _exit_in_words(direction: str, place: str | None) -> str:
    # Translators: where track leaves a tile, such as "north to Cowes".
    return say("{direction} to {place}", direction=direction, place=place) if place else direction
