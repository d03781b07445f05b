"""Track collapsed into links. No track forks, so each way out of a stop leads to one place."""

from typing import Final

from wight_engine.board.island import MOST_STOPS, STOPS, Hex
from wight_engine.board.layout import NO_TRACK, STOP, Layout
from wight_engine.board.track import Track
from wight_engine.box.hexes import OPPOSITE

DEAD_END: Final = -1
LONGEST_KEPT: Final = 2  # plain hexes: longer links are too many to remember


class Link(Track):
    """The way from a stop across the plain hexes `via`, into `hex`, and there to a stop or to a dead end.

    It says nothing of the tiles that it crosses, so every board that has the same way shares it.
    """

    def __init__(self, exit: int, hex: Hex, number: int, key: int) -> None:
        self.south = self.south_west = self.north_west = 0
        self.number = number  # of the stop, or DEAD_END
        self.bit = 0 if number == DEAD_END else 1 << number
        self.entered = 0  # the set of hexes that it comes into
        self.index = hex.index
        self.entry = 0  # the edge by which it comes into `hex`, if it does
        self.longer: list[Link | None] = [None] * (STOP + MOST_STOPS) if number == DEAD_END else []
        self.exit = exit  # the end by which it leaves its first stop
        self.via: tuple[str, ...] = ()
        self.hex = hex
        self.to = "" if number == DEAD_END else STOPS[number]
        self.key = key  # the same in both directions, and shared with no other link of a board
        self.crossed = 0  # the set of the hexes `via`
        self.crosses_itself = False

    def extended(self, end: int) -> "Link":
        """This dead end, with a piece of track from it to that end of its hex. A ring of plain track gives itself."""
        hex = self.hex
        if end >= STOP:
            longer = self._like(hex, hex.numbers[end - STOP])
        elif self.edges_of(hex) >> end & 1:
            return self
        else:
            longer = self._like(hex.neighbours[end], DEAD_END)
            longer.come_from(hex, end)
            longer.via += (hex.id,)
            longer.crosses_itself = self.crosses_itself or self.crossed & hex.bit != 0
            longer.crossed |= hex.bit
        if len(longer.via) <= LONGEST_KEPT:
            self.longer[end] = longer
        return longer

    def come_from(self, hex: Hex, edge: int) -> None:
        """Part of making a link: its last border is this edge of that hex."""
        self.cross(hex, edge)
        self.entry = OPPOSITE[edge]
        self.entered |= self.hex.bit
        self.key = min(self.key, _key(self.hex, self.entry), _key(hex, edge))

    def _like(self, hex: Hex, number: int) -> "Link":
        new = Link(self.exit, hex, number, self.key)
        new.south, new.south_west, new.north_west = self.south, self.south_west, self.north_west
        new.entered, new.entry, new.via = self.entered, self.entry, self.via
        new.crossed, new.crosses_itself = self.crossed, self.crosses_itself
        return new


def _key(hex: Hex, end: int) -> int:
    """A hex has six edges, and two pieces at most between its own stops."""
    return 8 * hex.index + end + 1


_WITHIN_A_HEX: Final[dict[int, Link]] = {}


def links_from(layouts: list[Layout], hex: Hex, index: int) -> list[Link]:
    """Every way out of one of a hex's stops."""
    return [
        follow(layouts, hex, end) if end < STOP else _within(hex, index, end - STOP)
        for end in layouts[hex.index].joined[STOP + index]
    ]


def follow(layouts: list[Layout], hex: Hex, edge: int) -> Link:
    """Where the track that leaves a hex by this edge leads."""
    link = hex.ways_out[edge]
    if link is None:
        link = Link(edge, hex.neighbours[edge], DEAD_END, _key(hex, edge))
        link.come_from(hex, edge)
        hex.ways_out[edge] = link
    return onward(layouts, link)


def onward(layouts: list[Layout], link: Link) -> Link:
    """The link, followed as far as there is track."""
    while link.number == DEAD_END:
        end = layouts[link.index].far_ends >> 4 * link.entry & NO_TRACK
        if end == NO_TRACK:
            break
        longer = link.longer[end] or link.extended(end)
        if longer is link:
            break
        link = longer
    return link


def _within(hex: Hex, start: int, end: int) -> Link:
    pair = hex.numbers[start] * MOST_STOPS + end
    link = _WITHIN_A_HEX.get(pair)
    if link is None:
        link = _WITHIN_A_HEX[pair] = Link(STOP + end, hex, hex.numbers[end], _key(hex, STOP + min(start, end)))
    return link
