"""A tile turned one way, and which such layouts may replace which."""

from functools import cache
from itertools import count
from typing import Final

from wight_engine.box.tiles import NEXT_COLOUR, TILES, Tile
from wight_engine.errors import Objection
from wight_engine.types import LayTileCommand

# A piece of track has two ends. Ends 0 to 5 are the edges; STOP + i is the tile's stop i.
STOP: Final = 6
EDGES: Final = range(6)
LAYOUT_BITS: Final = 10
MOST_LAYOUTS: Final = 1 << LAYOUT_BITS  # more than all tiles have, with the printed hexes of both maps
NO_TRACK: Final = 0b1111
_NUMBERS: Final = count()

WRONG_COLOUR: Final = Objection("wrong_colour", "{hex} is {old_colour}, so {colour} tile {tile} cannot go there.")
WRONG_LABEL: Final = Objection("tile_mismatch", "Tile {tile} and {hex} do not have the same label.")
WRONG_STOPS: Final = Objection("tile_mismatch", "Tile {tile} does not have the cities, towns and halts of {hex}.")
FIXED: Final = Objection("bad_rotation", "Tile {tile} can only be laid with rotation 0.")
TRACK_LOST: Final = Objection("track_not_kept", "Tile {tile}, turned that way, does not keep the track on {hex}.")


class Layout:
    """There is one object for each tile and rotation: get it from `turned`."""

    __slots__ = ("edges", "far_ends", "joined", "name", "number", "offer", "pieces", "rotation", "tile")

    def __init__(self, tile: Tile, rotation: int) -> None:
        def end(name: str) -> int:
            return (int(name[1]) + rotation) % 6 if name[0] == "e" else STOP + int(name[1])

        ends = [[end(name) for name in piece.split("-")] for piece in tile.track.split()]
        self.tile = tile
        self.rotation = rotation
        self.number = next(_NUMBERS)
        self.name = f"{tile.name}:{rotation}"
        # To be copied, which is several times as quick as making one.
        self.offer: LayTileCommand = {"type": "lay_tile", "hex": "", "tile": tile.name, "rotation": rotation}
        self.pieces = tuple((min(pair), max(pair)) for pair in ends)
        # For each end, the far ends of its pieces. No track forks, so an edge has one at most.
        self.joined = tuple(
            tuple(a + b - near for a, b in self.pieces if near in (a, b)) for near in range(STOP + len(tile.stops))
        )
        self.edges = sum(1 << edge for edge in EDGES if self.joined[edge])
        # The same for the edges alone, in four bits each.
        self.far_ends = sum((self.joined[edge] or (NO_TRACK,))[0] << 4 * edge for edge in EDGES)


# By their `number`. Printed hexes have the numbers after these.
LAYOUTS: Final = [Layout(tile, rotation) for tile in TILES.values() for rotation in EDGES]


def turned(tile: Tile, rotation: int) -> Layout:
    if not 0 <= rotation < STOP:
        raise ValueError(f"A rotation is from 0 to 5, not {rotation}.")
    return LAYOUTS[STOP * tile.index + rotation]


@cache
def fitting(old: Layout, open_edges: int) -> tuple[Layout, ...]:
    """Every layout that may replace this one, on a hex where track may leave by those edges."""
    return tuple(new for new in _successors(old) if not new.edges & ~open_edges)


@cache
def _successors(old: Layout) -> tuple[Layout, ...]:
    tiles = [tile for tile in TILES.values() if not _why_not_match(old.tile, tile)]
    layouts = [turned(tile, rotation) for tile in tiles for rotation in EDGES]
    return tuple(new for new in layouts if not why_not_replace(old, new))


_KNOWN_TO_FIT: Final[set[int]] = set()


def why_not_replace(old: Layout, new: Layout) -> Objection | None:
    pair = old.number * MOST_LAYOUTS + new.number
    if pair in _KNOWN_TO_FIT:
        return None
    if objection := _why_not_match(old.tile, new.tile):
        return objection
    if new.tile.fixed and new.rotation:
        return FIXED
    plain_track_kept = all(piece in new.pieces for piece in old.pieces if piece[1] < STOP)
    if not (plain_track_kept and _keeps_the_stops(old, new)):
        return TRACK_LOST
    _KNOWN_TO_FIT.add(pair)
    return None


def _why_not_match(old: Tile, new: Tile) -> Objection | None:
    if NEXT_COLOUR.get(old.colour) != new.colour:
        return WRONG_COLOUR
    if old.label != new.label:
        return WRONG_LABEL
    if len(old.stops) - old.cities != len(new.stops) - new.cities or (not old.label and old.cities != new.cities):
        return WRONG_STOPS
    return None


def _keeps_the_stops(old: Layout, new: Layout) -> bool:
    """The edges of each old stop all lead to a new stop of its own, and of its kind; but a halt may become a town."""
    heirs = []
    for index, stop in enumerate(old.tile.stops):
        leads = {new.joined[edge] for edge in old.joined[STOP + index] if edge < STOP}
        if not leads:
            continue
        if len(leads) > 1 or not (lead := leads.pop()) or lead[0] < STOP or lead in heirs:
            return False
        kind = new.tile.stops[lead[0] - STOP].kind
        if kind != stop.kind and (stop.kind, kind) != ("halt", "town"):
            return False
        heirs.append(lead)
    return True


@cache
def new_pieces(old: Layout, new: Layout) -> tuple[int, ...]:
    """The indexes of the pieces for which the old tile had none with the same edges and kinds of stop."""

    def ends(layout: Layout, piece: tuple[int, int]) -> set[int | str]:
        return {end if end < STOP else layout.tile.stops[end - STOP].kind for end in piece}

    had = [ends(old, piece) for piece in old.pieces]
    return tuple(index for index, piece in enumerate(new.pieces) if ends(new, piece) not in had)
