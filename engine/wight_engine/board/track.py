"""Some track, as the borders between hexes that it crosses."""

from wight_engine.board.island import Hex


class Track:
    """Each border is the south, south-west or north-west edge of one hex, and so there are three sets of hexes.

    One set of all borders would not fit a machine word, and longer integers are many times as slow.
    """

    def __init__(self, south: int, south_west: int, north_west: int) -> None:
        self.south = south
        self.south_west = south_west
        self.north_west = north_west

    def edges_of(self, hex: Hex) -> int:
        """A bit for each edge of the hex that it crosses."""
        bit, edges = hex.bit, 0
        if self.south & bit:
            edges = 1
        if self.south_west & bit:
            edges |= 2
        if self.north_west & bit:
            edges |= 4
        if self.south & hex.north:
            edges |= 8
        if self.south_west & hex.north_east:
            edges |= 16
        if self.north_west & hex.south_east:
            edges |= 32
        return edges

    def cross(self, hex: Hex, edge: int) -> None:
        bit = hex.bit if edge < 3 else hex.neighbours[edge].bit
        if edge % 3 == 0:
            self.south |= bit
        elif edge % 3 == 1:
            self.south_west |= bit
        else:
            self.north_west |= bit
