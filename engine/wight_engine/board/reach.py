"""An upgrade must add something within reach of the corporation's biggest train.

The rule speaks of distances once the tile is laid. Those on the tile follow from the distances at
the hex's edges before the lay: a way that left the new tile and came back to it would have crossed
new track in reach already. So an upgrade is judged from a few small numbers, and the verdicts are
remembered. Only the towns of `no_skip_towns` can make it necessary to lay the tile and look.
"""

from functools import lru_cache

from wight_engine.board.board import Board
from wight_engine.board.island import ALL_EDGES, Hex, by_hex
from wight_engine.board.layout import STOP, Layout, fitting
from wight_engine.board.network import network, network_by_towns
from wight_engine.board.upgrade import TOKEN_BITS, Judge, Surroundings
from wight_engine.box.trains import Train


class Reach:
    """Which upgrades are in reach of one corporation's biggest train, on one board."""

    def __init__(self, board: Board, corporation: str, train: Train, no_skip_towns: bool) -> None:
        self.board, self.corporation, self.train = board, corporation, train
        # A tile has two cities at most, so where towns do not matter, all distances up to M - 2 are alike.
        nearest = 0 if no_skip_towns else train.cities - 2
        self.by_cities = _by_distance(network(board, corporation).within, nearest, train.cities)
        self.by_towns: list[bytes] = []
        if no_skip_towns:
            self.by_towns = _by_distance(network_by_towns(board, corporation).within, 0, train.cities + train.extra)

    def upgrades(self, hex: Hex) -> tuple[Layout, ...]:
        """The layouts that fit the hex and are in reach."""
        sure, doubtful = _verdicts(self._surroundings(hex))
        return sure + tuple([new for new in doubtful if self._allows_once_laid(hex, new)]) if doubtful else sure

    def allows(self, hex: Hex, new: Layout) -> bool:
        """Whether a layout that fits the hex is in reach."""
        verdict = _verdict(self._surroundings(hex), new)
        return self._allows_once_laid(hex, new) if verdict is None else verdict

    def _allows_once_laid(self, hex: Hex, new: Layout) -> bool:
        before = Judge(self._surroundings(hex))
        laid = Reach(self.board.with_tile(hex, new), self.corporation, self.train, no_skip_towns=True)
        after = Judge(laid._surroundings(hex))
        return before.adds(after.in_reach(before.old, new, *after.distances(new)))

    def _surroundings(self, hex: Hex) -> Surroundings:
        old, index = self.board.layouts[hex.id], hex.index
        own_city, tokens = -1, 0
        if old.tile.cities:
            for number in range(len(old.tile.stops)):
                if owners := self.board.holders.get(hex.stops[number]):
                    tokens |= len(owners) << TOKEN_BITS * number
                    if own_city < 0 and self.corporation in owners:
                        own_city = number
        return old, hex.open_edges, _packed(self.by_cities, index), _packed(self.by_towns, index), own_city, tokens


def _packed(by_distance: list[bytes], index: int) -> int:
    packed = 1
    for track in by_distance:
        packed = packed << STOP | track[index] & ALL_EDGES
    return packed


def _by_distance(within: list[int], nearest: int, furthest: int) -> list[bytes]:
    return [by_hex(within[min(distance, len(within) - 1)]) for distance in range(nearest, furthest + 1)]


@lru_cache(maxsize=10_000)
def _verdict(around: Surroundings, new: Layout) -> bool | None:
    return Judge(around).verdict(new)


@lru_cache(maxsize=20_000)
def _verdicts(around: Surroundings) -> tuple[tuple[Layout, ...], tuple[Layout, ...]]:
    judge = Judge(around)
    sure, doubtful = [], []
    for new in fitting(judge.old, judge.open_edges) if judge.approached else ():
        if (verdict := judge.verdict(new)) is None:
            doubtful.append(new)
        elif verdict:
            sure.append(new)
    return tuple(sure), tuple(doubtful)
