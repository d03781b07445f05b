"""Giving each train a route, by branch and bound."""

from engine.search.budget import Budget
from engine.search.ranking import Ranking

STEPS_PER_TRY = 12
ROUTES_PER_STEP = 1_000  # a try costs more where the sets are longer


class Combiner:
    """Finds the best routes, one for each ranking or 0 for none, that make a legal run together."""

    def __init__(self, rankings: list[Ranking], stops: int, home: int, budget: Budget) -> None:
        self.rankings, self.stops, self.home, self.budget = rankings, stops, home, budget
        self.cost = STEPS_PER_TRY + sum(len(ranking.routes) for ranking in rankings[1:]) // ROUTES_PER_STEP
        self.best: tuple[int, ...] = ()
        self.best_value = 0

    def search(self) -> None:
        """Raises `OutOfSteps`, and leaves the best run so far in `best`."""
        self._extend((), 0, [ranking.all for ranking in self.rankings])

    def _extend(self, chosen: tuple[int, ...], value: int, free: list[int]) -> None:
        """`free` holds, for each train still to choose, its routes that share no track with those chosen."""
        ranking, *later = self.rankings[len(chosen) :]
        if not later:
            self._finish(chosen, value, ranking, free[0])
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

    def _finish(self, chosen: tuple[int, ...], value: int, ranking: Ranking, free: int) -> None:
        """The last route must join up the others, and bring the home token if none of them has it."""
        groups = self._groups(chosen)
        at_home = any(group & self.home for group in groups)
        if at_home and len(groups) == 1:
            self._consider((*chosen, 0), value)
        for stops in groups if at_home else [*groups, self.home]:
            free = ranking.meeting(stops, free)
        if rank := free.bit_length():
            self._consider((*chosen, ranking.routes[rank - 1]), value + ranking.values[rank])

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

    def _consider(self, routes: tuple[int, ...], value: int) -> None:
        if value > self.best_value:
            self.best, self.best_value = routes, value
