"""Other causes of a win rate, which a file's games cannot tell from the seat, item or corporation that it names."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from math import fsum
from typing import NamedTuple

from wight.inference.comparisons import against
from wight.inference.distributions import LEVEL
from wight.inference.estimates import Estimate
from wight.reports import figures
from wight.reports.figures import Topic
from wight.reports.sample import Sample
from wight_engine import Game

NEARLY_ALWAYS = 0.9
FEWEST_GAMES = 5

_ORDER = "its place in the auction's order"
_PLACES: dict[float, str] = {1: "choosing first", len(Game(["A", "B"]).auction_items): "taking the last item left"}


class Cause(NamedTuple):
    """`level` says which case of it a seat had in a game. `rates` has how often each case won, over the whole file."""

    name: str
    level: Callable[[int, int], str]
    rates: dict[str, float]


class Confounds:
    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        self._wins = [figures.wins_of(line) for line in sample.lines]

    def of(self, topic: Topic, name: str, rate: Estimate, is_uneven: bool) -> list[str]:
        """A cause confounds if it nearly always goes with this one, or if it accounts for an uneven rate by itself."""
        if rate.games < FEWEST_GAMES:
            return []
        if topic == figures.SEATS:
            takers = {game: int(name.split()[-1]) for game, _ in self._sample.numbers[topic][name]}
        else:
            takers = self._takers(topic, name)
        found = []
        for cause in self._causes(topic, name):
            levels = Counter(cause.level(game, seat) for game, seat in takers.items())
            count, level = max((count, level) for level, count in levels.items())
            expected = fsum(cause.rates[each] * times for each, times in levels.items()) / len(takers)
            share = count / len(takers)
            if topic == figures.FIRST_PICKS and cause.name == _ORDER:
                share = len(takers) / sum(map(len, self._sample.takers[topic].values()))
            if share >= NEARLY_ALWAYS:
                found.append(f"{level}, as in {share:.0%} of games")
            elif is_uneven and self._accounts_for(rate, expected):
                found.append(f"{cause.name}, which alone would give {expected:.0%}")
        if found or topic not in (figures.ITEMS, figures.FOUNDERS):
            return found
        return list(self._companions(topic, name, takers))

    def _accounts_for(self, rate: Estimate, expected: float) -> bool:
        is_nearer = abs(rate.mean - expected) < abs(1 / self._sample.players - expected)
        return is_nearer and against(rate, expected) > LEVEL

    def _causes(self, topic: Topic, name: str) -> Iterator[Cause]:
        if topic in (figures.ITEMS, figures.FIRST_PICKS) and name in self._orders:
            yield Cause(_ORDER, lambda game, seat: self._orders[name].get(game, ""), self._rates_by_order)
        if topic != figures.SEATS:
            yield self._seats
        if len(set(self._sample.bots)) > 1:
            yield self._bots

    def _companions(self, topic: Topic, name: str, takers: dict[int, int]) -> Iterator[str]:
        for other in sorted(self._sample.takers[topic].keys() - {name}):
            theirs = self._takers(topic, other)
            same = [theirs[game] == seat for game, seat in takers.items() if game in theirs]
            if (share := same.count(True) / len(takers)) >= NEARLY_ALWAYS:
                yield f"also having the {other}, as in {share:.0%} of games"
            elif (share := same.count(False) / len(takers)) >= NEARLY_ALWAYS and self._sample.players == 2:
                yield f"leaving the {other} to the opponent, as in {share:.0%} of games"

    def _takers(self, topic: Topic, name: str) -> dict[int, int]:
        return {game: int(seat) for game, seat in self._sample.takers[topic][name]}

    @cached_property
    def _seats(self) -> Cause:
        return self._cause("the seats that had it", lambda game, seat: f"sitting in seat {seat}")

    @cached_property
    def _bots(self) -> Cause:
        lines = self._sample.lines
        return self._cause("the bots that had it", lambda game, seat: f"being the bot {lines[game]['bots'][seat]}")

    def _cause(self, name: str, level: Callable[[int, int], str]) -> Cause:
        seen = ((level(game, seat), win) for game, wins in enumerate(self._wins) for seat, win in enumerate(wins))
        return Cause(name, level, _means(seen))

    @cached_property
    def _orders(self) -> dict[str, dict[int, str]]:
        """By item and game."""
        return {
            item: {game: _PLACES.get(order, f"having pick number {order:.0f}") for game, order in series}
            for item, series in self._sample.numbers[figures.ORDERS].items()
            if series
        }

    @cached_property
    def _rates_by_order(self) -> dict[str, float]:
        items = self._sample.numbers[figures.ITEMS]
        return _means((self._orders.get(item, {}).get(game, ""), win) for item in items for game, win in items[item])


def _means(values: Iterable[tuple[str, float]]) -> dict[str, float]:
    by_level: dict[str, list[float]] = defaultdict(list)
    for level, value in values:
        by_level[level].append(value)
    return {level: fsum(each) / len(each) for level, each in by_level.items()}
