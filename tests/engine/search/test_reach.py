"""The quick verdicts on upgrades against the rule as it is written: lay the tile, and measure."""

import random

import pytest

from tests.engine.positions import Table
from tests.engine.search.maps import grow, scatter_tokens
from tests.engine.search.plain import PlainMap
from wight_engine import box_contents
from wight_engine.board.layout import fitting
from wight_engine.board.reach import Reach
from wight_engine.box.trains import TRAINS

FAR = 99


class Measured:
    """The distances of a corporation's stops and pieces, by cities and by towns."""

    def __init__(self, board, corporation, box, train, no_skip_towns):
        laid = {hex: {"tile": new.tile.name, "rotation": new.rotation} for hex, new in board.laid().items()}
        self.map, self.train, self.no_skip_towns = PlainMap(laid, box), train, no_skip_towns
        self.cities, self.towns = (self._least(board, corporation, kind) for kind in ("city", "town"))

    def _least(self, board, corporation, kind):
        own = board.tokens[corporation]
        least, queue = dict.fromkeys(own, 0), list(own)
        for end in queue:
            if end not in own and end in self.map.stops and board.is_full(end):
                continue
            distance = least[end] + (end in self.map.stops and self.map.stops[end]["kind"] == kind)
            for piece, onward in self.map.leaving(end):
                least[piece] = min(distance, least.get(piece, FAR))
                if distance < least.get(onward, FAR):
                    least[onward] = distance
                    queue.append(onward)
        return least

    def in_reach(self, thing, kind):
        d, t, m, n = self.cities.get(thing, FAR), self.towns.get(thing, FAR), self.train.cities, self.train.extra
        by_towns = {"city": t + d < m + n, "town": t + d < m + n, "new": t <= n}.get(kind, t + d <= m + n)
        return (d < m if kind == "city" else d <= m) and (by_towns or not self.no_skip_towns)

    def stops(self, hex):
        return {name: stop for name, stop in self.map.stops.items() if name.startswith(f"{hex}-")}

    def pieces(self, hex):
        """Each piece of the hex, with its edges and the kinds of its stops."""
        stops = self.stops(hex)
        mine = [piece for piece in self.map.pieces if piece[0] == hex]
        return {piece: {stops[end]["kind"] if end in stops else end for end in piece[1:]} for piece in mine}

    def revenues(self, hex):
        return sorted(s.get("revenue", 0) for name, s in self.stops(hex).items() if self.in_reach(name, s["kind"]))

    def has_something_in_reach(self, hex):
        if self.stops(hex):
            return bool(self.revenues(hex))
        return any(self.in_reach(piece, "track") for piece in self.pieces(hex))

    def is_pointed_at(self, hex):
        kinds = [stop["kind"] for stop in self.stops(hex).values()] or ["track"]
        pointing = [p for p in self.map.pieces if p[0] != hex and any(type(e) is frozenset and hex in e for e in p)]
        return any(self.in_reach(piece, kind) for piece in pointing for kind in kinds)


def by_the_rule(before, after, hex):
    had = before.pieces(hex).values()
    new_track = any(ends not in had and after.in_reach(piece, "new") for piece, ends in after.pieces(hex).items())
    return (
        (before.has_something_in_reach(hex) or before.is_pointed_at(hex))
        and after.has_something_in_reach(hex)
        and (new_track or before.revenues(hex) != after.revenues(hex))
    )


def compare_on(seed, no_skip_towns):
    rng, box = random.Random(seed), box_contents()
    name, train = rng.choice(["IWNJ", "C&N", "NGStL"]), rng.choice(list(TRAINS.values())[:5])
    state = Table().corporation(name).state
    grow(state, rng, name, lays=rng.randint(15, 60))
    scatter_tokens(state, rng, name, [name, "S&C", "FYN", None, None, None, None])
    board = state.board
    reach, before = Reach(board, name, train, no_skip_towns), Measured(board, name, box, train, no_skip_towns)
    for hex in board.island.hexes.values():
        old = board.layouts[hex.index]
        for new in fitting(old, hex.open_edges) if old.tile.colour != "white" else ():
            after = Measured(board.with_tile(hex, new), name, box, train, no_skip_towns)
            expected = by_the_rule(before, after, hex.id)
            assert reach.allows(hex, new) == (new in reach.upgrades(hex)) == expected, (seed, hex.id, new.name)
            yield expected


@pytest.mark.parametrize("no_skip_towns", [False, True])
@pytest.mark.parametrize("seeds", [range(60), pytest.param(range(60, 250), marks=pytest.mark.slow)], ids=len)
def test_an_upgrade_is_in_reach_just_when_the_rule_says_so(no_skip_towns, seeds):
    assert {verdict for seed in seeds for verdict in compare_on(seed, no_skip_towns)} == {True, False}
