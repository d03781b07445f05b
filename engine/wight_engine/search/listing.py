"""Listing every legal route, each once."""

from wight_engine.search.budget import Budget
from wight_engine.search.graph import Graph, Move

STEPS_PER_STOP = 8


def list_routes(graph: Graph, origins: list[str], limits: int, budget: Budget) -> list[int]:
    """Every route through one of the origins, within the limits of a train. Raises `OutOfSteps`.

    A route is listed at the first origin on it, as two arms from there. While one arm grows, it
    carries along every earlier arm that it can still be joined to.
    """
    listing = _Listing(graph, budget)
    for origin in origins:
        listing.arms = [limits + graph.start(origin)]
        for move in graph[origin]:
            listing.grow([move], listing.arms.copy())
        listing.done |= graph.place[origin]
    return listing.routes


class _Listing:
    def __init__(self, graph: Graph, budget: Budget) -> None:
        self.graph, self.budget = graph, budget
        self.routes: list[int] = []
        self.arms: list[int] = []  # from the present origin; the first is the origin alone
        self.done = 0  # the origins whose routes are all listed

    def grow(self, moves: list[Move], partial: list[int]) -> None:
        """`partial[0]` is the growing arm alone; the rest are that arm joined to each earlier one."""
        self.budget.spend(STEPS_PER_STOP + len(partial))
        alone = partial[0] | self.done
        for forbidden, gain, stop, may_end in moves:
            if alone & forbidden:
                continue
            longer = [route + gain for route in partial if not route & forbidden]
            if may_end:
                self.routes += longer
                self.arms.append(longer[0])
            self.grow(self.graph[stop], longer)
