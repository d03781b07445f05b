"""Listing every legal route, each once."""

from engine.search.budget import Budget
from engine.search.graph import Graph, Move

STEPS_PER_STOP = 8


def list_routes(graph: Graph, origins: list[str], limits: int, budget: Budget) -> list[int]:
    """Every route through one of the origins, within the limits of a train. Raises `OutOfSteps`.

    A route is listed at the first origin on it, as two arms from there. While one arm grows, it
    carries along every earlier arm that it can still be joined to.
    """
    routes: list[int] = []
    done = 0  # the origins whose routes are all listed

    def grow(moves: list[Move], partial: list[int]) -> None:
        """`partial[0]` is the growing arm alone; the rest are that arm joined to each earlier one."""
        budget.spend(STEPS_PER_STOP + len(partial))
        alone = partial[0] | done
        for forbidden, gain, stop, may_end in moves:
            if alone & forbidden:
                continue
            longer = [route + gain for route in partial if not route & forbidden]
            if may_end:
                routes.extend(longer)
                arms.append(longer[0])
            grow(graph[stop], longer)

    for origin in origins:
        arms = [limits + graph.start(origin)]
        for move in graph[origin]:
            grow([move], arms.copy())
        done |= graph.place[origin]
    return routes
