"""A good run in few steps, for when there are too many routes to list: a beam search, train by train."""

from wight_engine.search.graph import Graph
from wight_engine.search.packing import PLACES, track_of
from wight_engine.search.scoring import Scores

STEPS_PER_WIDTH = 150
WIDEST = 400


def sketch(graph: Graph, tables: list[Scores], steps: int) -> tuple[int, ...]:
    """A route for each train, or 0. However few the steps, the run is legal, and empty only if none is."""
    width = max(1, min(steps // (STEPS_PER_WIDTH * len(tables)), WIDEST))
    routes = []
    taken = visited = 0
    for table in tables:
        # Starting from home, and then from tokens already visited, keeps the routes together.
        origins = [token for token in graph.tokens if graph.place[token] & visited] or graph.tokens[:1]
        route = _best_route(graph, table, origins, taken, width)
        routes.append(route)
        taken |= track_of(route)
        visited |= route & PLACES
    return tuple(routes)


def _best_route(graph: Graph, worth: Scores, origins: list[str], taken: int, width: int) -> int:
    beam = {worth.limits + graph.start(origin): (origin, origin) for origin in origins}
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
        kept = sorted(zip(worth.of(longer), longer, strict=True), reverse=True)[:width]
        if kept and kept[0][0] > best_value:
            best_value, best = kept[0]
        beam = {route: longer[route] for _, route in kept}
    return best
