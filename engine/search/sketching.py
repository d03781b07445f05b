"""A good run in few steps, for when there are too many routes to list: a beam search, train by train."""

from engine.box.trains import Train
from engine.search.graph import Graph
from engine.search.packing import PLACES, TALLY, limits, track_of
from engine.search.scoring import Goal, scores

STEPS_PER_WIDTH = 150
WIDEST = 400


def sketch(graph: Graph, trains: list[Train], goal: Goal, steps: int) -> tuple[int, ...]:
    """A route for each train, or 0. However few the steps, the run is legal, and empty only if none is."""
    width = max(1, min(steps // (STEPS_PER_WIDTH * len(trains)), WIDEST))
    routes = []
    taken = visited = 0
    for train in trains:
        # Starting from home, and then from tokens already visited, keeps the routes together.
        origins = [token for token in graph.tokens if graph.place[token] & visited] or graph.tokens[:1]
        route = _best_route(graph, train, goal, origins, taken, width)
        routes.append(route)
        taken |= track_of(route)
        visited |= route & PLACES
    return tuple(routes)


def _best_route(graph: Graph, train: Train, goal: Goal, origins: list[str], taken: int, width: int) -> int:
    worth = scores(train, graph.terms.fares, goal)
    beam = {limits(train, graph.terms.fares) + graph.start(origin): (origin, origin) for origin in origins}
    best = best_value = 0
    while beam:
        longer = {}
        for route, (head, tail) in beam.items():
            growing = [(route, head, tail)] if head == tail else [(route, head, tail), (route, tail, head)]
            for partial, end, other_end in growing:
                for forbidden, gain, stop, may_end in graph[end]:
                    if partial & forbidden or gain & taken:
                        continue
                    if may_end:
                        longer[partial + gain] = (stop, other_end)
                    else:
                        growing.append((partial + gain, stop, other_end))
        kept = sorted(longer, key=lambda route: -worth[route & TALLY])[:width]
        if kept and worth[kept[0] & TALLY] > best_value:
            best, best_value = kept[0], worth[kept[0] & TALLY]
        beam = {route: longer[route] for route in kept}
    return best
