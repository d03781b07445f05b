"""Track and cities in words, for someone who cannot point at the map."""

from wight_engine.board.board import Board
from wight_engine.board.island import Hex
from wight_engine.board.layout import STOP, Layout

DIRECTIONS = ("south", "south-west", "north-west", "north", "north-east", "south-east")  # by edge


def track_in_words(hex: Hex, layout: Layout) -> str:
    """Where each piece of plain track leads, or the track of each stop."""
    stops = layout.tile.stops
    parts = [_exits(hex, piece) for piece in layout.pieces if piece[1] < STOP]
    for index, stop in enumerate(stops):
        if exits := _exits(hex, layout.joined[STOP + index]):
            parts.append(exits if len(stops) == 1 else f"from a {stop.kind} {exits}")
    return "; ".join(parts)


def city_in_words(board: Board, city: str) -> str:
    """Where a hex has two cities, each is also told by its revenue and its track."""
    hex = board.island.hex_of[city]
    layout, name = board.layouts[hex.id], f"{board.place_name(city)} ({city})"
    if layout.tile.cities == 1:
        return name
    exits = _exits(hex, layout.joined[STOP + hex.stops.index(city)])
    return f"the £{board.stops[city].revenue} city of {name} that has track {exits}"


def _exits(hex: Hex, ends: tuple[int, ...]) -> str:
    exits = [_exit(hex, end) for end in sorted(ends) if end < STOP]
    return " and ".join([", ".join(exits[:-1]), exits[-1]]) if len(exits) > 1 else "".join(exits)


def _exit(hex: Hex, edge: int) -> str:
    beyond = hex.neighbours.get(edge)
    return f"{DIRECTIONS[edge]} to {beyond.name or beyond.id}" if beyond else DIRECTIONS[edge]
