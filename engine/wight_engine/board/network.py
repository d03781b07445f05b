"""A corporation's network: the track that can be followed from its tokens."""

from typing import Literal

from wight_engine.board.board import Board
from wight_engine.board.links import DEAD_END


class Network:
    def __init__(self, stops: set[str], vacant: list[str], within: list[int]) -> None:
        self.stops = stops
        self.vacant = vacant  # the cities with a free slot, but for those where it has a token
        self.within = within  # within[n] is the track that can be reached by passing n cities (or towns) at most
        self.track = within[-1]


def network(board: Board, corporation: str, counting: Literal["city", "town"] = "city") -> Network:
    """It goes into, but not through, a city that is full of other corporations' tokens."""
    key = (corporation, counting)
    found: Network | None = board.known.get(key)
    if found is None:
        found = board.known[key] = _spread(board, corporation, counting)
    return found


def _spread(board: Board, corporation: str, counting: str) -> Network:
    links, stops = board.links, board.stops
    vacant = []
    leaving = list(board.tokens_of(corporation))
    seen = {DEAD_END, *leaving}
    track = 0
    within = [0] if counting == "city" or not leaving else []  # the tokened city where a way starts counts
    while leaving:
        further = []
        for stop in leaving:
            for link in links[stop]:
                track |= link.track
                to = link.to
                if to in seen:
                    continue
                seen.add(to)
                reached = stops[to]
                if reached.slots:
                    if board.is_full(to):
                        continue
                    vacant.append(to)
                if reached.kind == counting:
                    further.append(to)
                else:
                    leaving.append(to)
        within.append(track)
        leaving = further
    seen.remove(DEAD_END)
    return Network(seen, vacant, within)


def has_route(board: Board, corporation: str) -> bool:
    """Whether one of its tokens is joined, directly or through halts only, to a town, a city or the pier."""
    for token in board.tokens_of(corporation):
        reached = [token]
        for stop in reached:
            for link in board.links[stop]:
                if link.to != DEAD_END and link.to not in reached:
                    if board.stops[link.to].kind != "halt":
                        return True
                    reached.append(link.to)
    return False
