"""An upgrade must add something within reach of the corporation's biggest train.

The rule speaks of distances once the tile is laid. Those on the tile follow from the distances at
the hex's edges before the lay: a way that left the new tile and came back to it would have crossed
new track in reach already. So an upgrade is judged from a few small numbers, and the verdicts are
remembered. Only the towns of `no_skip_towns` can make it necessary to lay the tile and look.
"""

from typing import Final

from wight_engine.board.board import Board
from wight_engine.board.island import Hex
from wight_engine.board.layout import LAYOUT_BITS, STOP, Layout, fitting
from wight_engine.board.network import network, network_by_towns
from wight_engine.board.track import Track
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
_KNOWN_SINGLY: Final[dict[int, bool | None]] = {}  # where only one layout was asked about


class Reach:
    """Which upgrades are in reach of one corporation's biggest train, on one board."""

    def __init__(self, board: Board, corporation: str, train: Train, no_skip_towns: bool) -> None:
        self.board, self.corporation, self.train = board, corporation, train
        # A tile has two cities at most, so where towns do not matter, all distances up to M - 2 are alike.
        self.nearest = 0 if no_skip_towns else train.cities - 2
        self.by_cities = network(board, corporation).within
        self.by_towns = network_by_towns(board, corporation).within if no_skip_towns else None

    def upgrades(self, hex: Hex) -> tuple[Layout, ...]:
        """The layouts that fit the hex and are in reach."""
        verdicts = _verdicts(self._surroundings(hex))
        if not verdicts.doubtful:
            return verdicts.sure
        return verdicts.sure + tuple([new for new in verdicts.doubtful if self._allows_once_laid(hex, new)])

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
        old, train = self.board.layouts[hex.index], self.train
        own_city, tokens = -1, 0
        if old.tile.cities:
            for number in range(len(old.tile.stops)):
                if owners := self.board.holders.get(hex.stops[number]):
                    tokens |= len(owners) << TOKEN_BITS * number
                    if own_city < 0 and self.corporation in owners:
                        own_city = number
        by_cities = _packed(self.by_cities, hex, self.nearest, train.cities)
        by_towns = 1 if self.by_towns is None else _packed(self.by_towns, hex, 0, train.cities + train.extra)
        return old, hex.open_edges, by_cities, by_towns, own_city, tokens


def _packed(within: list[Track], hex: Hex, nearest: int, furthest: int) -> int:
    packed, last = 1, len(within) - 1
    edges = within[min(nearest, last)].edges_of(hex)
    for distance in range(nearest, furthest + 1):
        if nearest < distance <= last:
            edges = within[distance].edges_of(hex)
        packed = packed << STOP | edges
    return packed


def _verdict(around: Surroundings, new: Layout) -> bool | None:
    key = as_number(around)
    known = _KNOWN.get(key)
    if known is not None and not known.doubtful:
        return any(layout is new for layout in known.sure)
    key = key << LAYOUT_BITS | new.number
    verdict = _KNOWN_SINGLY.get(key)
    if verdict is None and key not in _KNOWN_SINGLY:
        if len(_KNOWN_SINGLY) >= MOST_KNOWN:
            _KNOWN_SINGLY.clear()
        verdict = _KNOWN_SINGLY[key] = Judge(around).verdict(new)
    return verdict


def _verdicts(around: Surroundings) -> _Verdicts:
    key = as_number(around)
    verdicts = _KNOWN.get(key)
    if verdicts is None:
        if len(_KNOWN) >= MOST_KNOWN:
            _KNOWN.clear()
        verdicts = _KNOWN[key] = _Verdicts(Judge(around))
    return verdicts
