"""Track collapsed into links. No track forks, so each way out of a stop leads to one place."""

from typing import Final

from wight_engine.board.island import MOST_STOPS, STOPS, Hex
from wight_engine.board.layout import STOP, Layout
from wight_engine.box.hexes import OPPOSITE

DEAD_END: Final = -1
LONGEST_KEPT: Final = 2  # plain hexes: longer links are too many to remember


class Link:
    """The way from a stop across the plain hexes `via`, into `hex`, and there to a stop or to a dead end.

    It says nothing of the tiles that it crosses, so every board that has the same way shares it.
    """

    def __init__(self, via: tuple[str, ...], hex: Hex, entry: int, number: int, track: int, entered: int) -> None:
        self.via = via
        self.hex = hex
        self.entry = entry  # the edge by which it comes into that hex, if it does
        self.number = number  # of the stop, or DEAD_END
        self.to = "" if number == DEAD_END else STOPS[number]
        self.bit = 0 if number == DEAD_END else 1 << number
        self.track = track  # the same in both directions, and shared with no other link of a board
        self.key = (track & -track).bit_length()  # so is this
        self.entered = entered  # the set of hexes that it comes into
        self.crosses_itself = len(set(via)) < len(via)
        self.longer: list[Link | None] = [None] * (STOP + MOST_STOPS) if number == DEAD_END else []

    def extended(self, end: int) -> "Link":
        """This dead end, with a piece of track from it to that end of its hex. A ring of plain track gives itself."""
        longer = self.longer[end]
        if longer is not None:
            return longer
        hex = self.hex
        if end >= STOP:
            longer = Link(self.via, hex, self.entry, hex.numbers[end - STOP], self.track, self.entered)
        elif self.track & hex.borders[end]:
            return self
        else:
            beyond, track = hex.neighbours[end], self.track | hex.borders[end]
            longer = Link((*self.via, hex.id), beyond, OPPOSITE[end], DEAD_END, track, self.entered | beyond.bit)
        if len(longer.via) <= LONGEST_KEPT:
            self.longer[end] = longer
        return longer


_WITHIN_A_HEX: Final[dict[int, Link]] = {}


def links_from(layouts: list[Layout], hex: Hex, index: int) -> list[Link]:
    """Every way out of one of a hex's stops."""
    links = []
    for end in layouts[hex.index].joined[STOP + index]:
        links.append(follow(layouts, hex, end) if end < STOP else _within(hex, index, end - STOP))
    return links


def follow(layouts: list[Layout], hex: Hex, edge: int) -> Link:
    """Where the track that leaves a hex by this edge leads."""
    link = hex.ways_out[edge]
    if link is None:
        beyond = hex.neighbours[edge]
        link = hex.ways_out[edge] = Link((), beyond, OPPOSITE[edge], DEAD_END, hex.borders[edge], beyond.bit)
    while link.number == DEAD_END:
        onward = layouts[link.hex.index].joined[link.entry]
        if not onward:
            break
        longer = link.extended(onward[0])
        if longer is link:
            break
        link = longer
    return link


def _within(hex: Hex, start: int, end: int) -> Link:
    key = hex.numbers[start] * MOST_STOPS + end
    link = _WITHIN_A_HEX.get(key)
    if link is None:
        track = 1 << hex.shift + STOP + min(start, end)
        link = _WITHIN_A_HEX[key] = Link((), hex, 0, hex.numbers[end], track, 0)
    return link
