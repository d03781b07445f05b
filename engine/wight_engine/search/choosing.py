"""Choosing a route for each train, by branch and bound."""

from wight_engine.board.island import STOP_NUMBER
from wight_engine.search.budget import Budget
from wight_engine.search.graph import Graph
from wight_engine.search.packing import FIRST_TRACK
from wight_engine.search.ranking import Ranking, group_by_tally
from wight_engine.search.scoring import Scores

STEPS_PER_TRY = 12
ROUTES_PER_STEP = 1_000  # trying a route costs more steps when the sets are longer
MANY_ROUTES = 3_000


class Chooser:
    """Finds the `best` routes, one for each train or 0 for none, that make a legal run together."""

    def __init__(self, graph: Graph, tables: list[Scores], budget: Budget) -> None:
        self.tables, self.budget = tables, budget
        self.stops = sum([bit for place, bit in graph.place.items() if place in STOP_NUMBER])
        self.home = graph.place[graph.tokens[0]]
        self.width = (FIRST_TRACK + len(graph.track)) // 8 + 1
        self.rankings: list[Ranking] = []
        self.cost = STEPS_PER_TRY
        self.best: tuple[int, ...] = ()
        self.best_value = 0

    def choose(self, routes: list[int]) -> None:
        """Raises `OutOfSteps`, and leaves the best run so far in `best`."""
        by_tally = group_by_tally(routes)
        groups = list(by_tally.values())
        values = {table: table.of(by_tally) for table in dict.fromkeys(self.tables)}
        tops = {table: max(0, *values[table]) for table in values}

        def choose_within(shortfall: int) -> None:
            ranked = {t: Ranking(groups, values[t], max(tops[t] - shortfall, 0), self.width) for t in values}
            self._choose_from([ranked[table] for table in self.tables])

        # Let the gap be the sum of each train's best score, less the best run so far. A better run has no route
        # that is further than the gap below its train's best, so a first pass over the top routes rules most out.
        ideal, tried = sum([tops[table] for table in self.tables]), 0
        if len(routes) >= MANY_ROUTES:
            tried = tops[self.tables[0]] // 6
            choose_within(tried)
        if ideal - self.best_value > tried:
            choose_within(ideal - self.best_value)

    def consider(self, run: tuple[int, ...]) -> None:
        """Keep a legal run if it is the best so far."""
        value = sum([table.of([route])[0] for table, route in zip(self.tables, run, strict=True) if route])
        if value > self.best_value:
            self.best, self.best_value = run, value

    def _choose_from(self, rankings: list[Ranking]) -> None:
        self.rankings = rankings
        self.cost = STEPS_PER_TRY + sum([len(ranking.routes) for ranking in self.rankings[1:]]) // ROUTES_PER_STEP
        self._extend((), 0, [ranking.all for ranking in self.rankings])

    def _extend(self, chosen: tuple[int, ...], value: int, free: list[int]) -> None:
        """`free` holds, for each train still to choose, its routes that share no track with those chosen."""
        ranking, *later = self.rankings[len(chosen) :]
        if not later:
            self._finish(chosen, ranking, free[0])
            return
        mine, *theirs = free
        rest = [other.values[routes.bit_length()] for other, routes in zip(later, theirs, strict=True)]
        twins = later.count(ranking)
        bound = sum(rest[twins:])
        while mine:
            rank = mine.bit_length()
            worth = ranking.values[rank]
            if value + worth * (1 + twins) + bound <= self.best_value:
                break
            self.budget.spend(self.cost)
            mine ^= 1 << rank - 1
            route = ranking.routes[rank - 1]
            # Trains of one type are interchangeable, so each takes a lesser route than the one before.
            left, reachable = [], value + worth
            for other, routes in zip(later, theirs, strict=True):
                routes = other.clear_of(route, mine if other is ranking else routes)
                reachable += other.values[routes.bit_length()]
                left.append(routes)
            if reachable > self.best_value:
                self._extend((*chosen, route), value + worth, left)
        if value + bound > self.best_value:
            self._extend((*chosen, 0), value, [0] * twins + theirs[twins:])

    def _finish(self, chosen: tuple[int, ...], ranking: Ranking, free: int) -> None:
        """The last route must join up the others, and bring the home token if none of them has it."""
        groups = self._groups(chosen)
        at_home = any(group & self.home for group in groups)
        if at_home and len(groups) == 1:
            self.consider((*chosen, 0))
        for stops in groups if at_home else [*groups, self.home]:
            free = ranking.meeting(stops, free)
        if rank := free.bit_length():
            self.consider((*chosen, ranking.routes[rank - 1]))

    def _groups(self, routes: tuple[int, ...]) -> list[int]:
        """The stops of each group of routes that hang together."""
        groups: list[int] = []
        for route in filter(None, routes):
            stops = route & self.stops
            apart = [group for group in groups if not group & stops]
            for group in groups:
                if group not in apart:
                    stops |= group
            groups = [*apart, stops]
        return groups
