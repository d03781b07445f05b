"""A corporation's network: the track that can be followed from its tokens."""

from wight_engine.board.board import Board, Node
from wight_engine.board.island import ALL_EDGES, STOPS, Hex
from wight_engine.board.track import Track


class Network:
    """It goes into, but not through, a city that is full of other corporations' tokens."""

    def __init__(self, board: Board, corporation: str, counts_towns: bool) -> None:
        self.reached = 0  # a set of stops
        self.hexes = 0  # the set of those that these stops lie on
        self.vacant: list[Node] = []  # the cities with a free slot, but for those where it has a token
        leaving = [board.node(city) for city in board.tokens_of(corporation)]
        for node in leaving:
            self.reached |= node.bit
            self.hexes |= node.hex_bit
        self.tokened = self.hexes
        self.touched = self.hexes  # the set of the hexes that it has a token on, or that its track comes into
        self.track = Track(0, 0, 0)
        # within[n] is the track that can be reached by passing n cities (or towns) at most. The tokened city where a
        # way starts counts.
        self.within: list[Track] = [] if counts_towns and leaving else [self.track]
        self._spread(board, leaving, counts_towns)

    @property
    def stops(self) -> set[str]:
        return {stop for number, stop in enumerate(STOPS) if self.reached >> number & 1}

    def joinable(self, hex: Hex) -> int:
        """The edges of the hex that its track touches, or all of them if it has a token there."""
        return ALL_EDGES if self.tokened & hex.bit else self.track.edges_of(hex)

    def _spread(self, board: Board, leaving: list[Node], counts_towns: bool) -> None:
        south = south_west = north_west = left = 0
        while leaving:
            further = []
            for node in leaving:
                for link in node.links:
                    bit = link.bit
                    if left & bit:  # it was followed from its other end
                        continue
                    south |= link.south
                    south_west |= link.south_west
                    north_west |= link.north_west
                    self.touched |= link.entered
                    if not bit or self.reached & bit:
                        continue
                    to = board.nodes[link.number]
                    assert to is not None
                    self.reached |= bit
                    self.hexes |= to.hex_bit
                    if board.full & bit:
                        continue
                    if to.slots:
                        self.vacant.append(to)
                    if to.is_town if counts_towns else to.slots > 0:
                        further.append(to)
                    else:
                        leaving.append(to)
                left |= node.bit
            self.track = Track(south, south_west, north_west)
            self.within.append(self.track)
            leaving = further


def network(board: Board, corporation: str) -> Network:
    found: Network | None = board.known.get(corporation)
    if found is None:
        found = board.known[corporation] = Network(board, corporation, counts_towns=False)
    return found


def network_by_towns(board: Board, corporation: str) -> Network:
    """The same, but its `within` counts towns."""
    key = (corporation, "towns")
    found: Network | None = board.known.get(key)
    if found is None:
        found = board.known[key] = Network(board, corporation, counts_towns=True)
    return found


def has_route(board: Board, corporation: str) -> bool:
    """Whether one of its tokens is joined, directly or through halts only, to a town, a city or the pier."""
    for token in board.tokens_of(corporation):
        start = board.node(token)
        for link in start.links:  # nearly always, this settles it
            if link.bit & ~start.bit and not board.numbered(link.number).is_halt:
                return True
        reached, seen = [start], start.bit
        for node in reached:
            for link in node.links:
                if link.bit & ~seen:
                    to = board.numbered(link.number)
                    if not to.is_halt:
                        return True
                    reached.append(to)
                    seen |= to.bit
    return False
