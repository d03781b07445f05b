"""An upgrade must add something within reach of the corporation's biggest train.

The rule speaks of distances once the tile is laid. Those on the tile follow from the distances at
the hex's edges before the lay: a way that left the new tile and came back to it would have crossed
new track in reach already. So an upgrade is judged from a few small numbers, and the verdicts are
remembered. Only the towns of `no_skip_towns` can make it necessary to lay the tile and look.
"""

from functools import lru_cache
from typing import Final

from wight_engine.board.board import Board
from wight_engine.board.island import ALL_EDGES, Hex, by_hex
from wight_engine.board.layout import STOP, Layout, fitting
from wight_engine.board.network import network, network_by_towns
from wight_engine.board.upgrade import TOKEN_BITS, Judge, Surroundings, as_number
from wight_engine.box.trains import Train

MOST_KNOWN: Final = 30_000


class _Verdicts:
    """On all that fits a hex."""

    def __init__(self, judge: Judge) -> None:
        sure, doubtful = [], []
        for new in fitting(judge.old, judge.open_edges) if judge.approached else ():
            if (verdict := judge.verdict(new)) is None:
                doubtful.append(new)
            elif verdict:
                sure.append(new)
        self.sure = tuple(sure)
        self.doubtful = tuple(doubtful)


_KNOWN: Final[dict[int, _Verdicts]] = {}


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
        verdicts = _verdicts(self._surroundings(hex))
        if not verdicts.doubtful:
            return verdicts.sure
        return verdicts.sure + tuple([new for new in verdicts.doubtful if self._allows_once_laid(hex, new)])

    def allows(self, hex: Hex, new: Layout) -> bool:
        """Whether a layout that fits the hex is in reach."""
        around = self._surroundings(hex)
        known = _KNOWN.get(as_number(around))
        if known is not None and not known.doubtful:
            return new in known.sure
        verdict = _verdict(around, new)
        return self._allows_once_laid(hex, new) if verdict is None else verdict

    def _allows_once_laid(self, hex: Hex, new: Layout) -> bool:
        before = Judge(self._surroundings(hex))
        laid = Reach(self.board.with_tile(hex, new), self.corporation, self.train, no_skip_towns=True)
        after = Judge(laid._surroundings(hex))
        return before.adds(after.in_reach(before.old, new, *after.distances(new)))

    def _surroundings(self, hex: Hex) -> Surroundings:
        old, index = self.board.layouts[hex.index], hex.index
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


def _verdicts(around: Surroundings) -> _Verdicts:
    key = as_number(around)
    verdicts = _KNOWN.get(key)
    if verdicts is None:
        if len(_KNOWN) >= MOST_KNOWN:
            _KNOWN.clear()
        verdicts = _KNOWN[key] = _Verdicts(Judge(around))
    return verdicts
