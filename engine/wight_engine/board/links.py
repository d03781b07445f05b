"""Track collapsed into links. No track forks, so each way out of a stop leads to one place."""

from typing import Final

from wight_engine.board.island import Hex
from wight_engine.board.layout import STOP, Layout
from wight_engine.box.hexes import OPPOSITE

DEAD_END: Final = ""


class Link:
    """The way from a stop `to` the next, or to a `DEAD_END`, across the plain hexes `via`."""

    __slots__ = ("to", "track", "via")

    def __init__(self, to: str, via: tuple[str, ...], track: int) -> None:
        self.to = to
        self.via = via
        self.track = track  # the same in both directions, and shared with no other link


def links_from(layouts: dict[str, Layout], hex: Hex, index: int) -> tuple[Link, ...]:
    """Every way out of one of a hex's stops."""
    links = []
    for end in layouts[hex.id].joined[STOP + index]:
        if end < STOP:
            links.append(follow(layouts, hex, end))
        else:
            links.append(Link(hex.stops[end - STOP], (), 1 << hex.shift + min(end, STOP + index)))
    return tuple(links)


def follow(layouts: dict[str, Layout], hex: Hex, edge: int) -> Link:
    """Where the track that leaves a hex by this edge leads."""
    via: tuple[str, ...] = ()
    track = hex.borders[edge]
    while True:
        hex = hex.neighbours[edge]
        onward = layouts[hex.id].joined[OPPOSITE[edge]]
        if not onward:
            return Link(DEAD_END, via, track)
        edge = onward[0]
        if edge >= STOP:
            return Link(hex.stops[edge - STOP], via, track)
        if track & hex.borders[edge]:  # a ring of plain track
            return Link(DEAD_END, via, track)
        via += (hex.id,)
        track |= hex.borders[edge]
