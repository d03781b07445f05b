"""The engine knows trains by type, and the site by copy. This follows the copies."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from wight.types import TrainBoughtEvent

DISCARDED = "depot"


class Trains:
    """Each holder's trains as type and copy, in the order that they came."""

    def __init__(self) -> None:
        self._held: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
        self._sold: Counter[str] = Counter()

    def has_one(self, corporation: str) -> bool:
        return bool(self._held[corporation])

    def buy(self, event: TrainBoughtEvent) -> str:
        """The copy that changed hands. Of two alike, a corporation sells the lower number."""
        kind = event["train"]
        if event["seller"]:
            train = self._take(event["seller"], min(self._of_kind(event["seller"], kind)))
        elif event["discarded"]:
            train = self._take(DISCARDED, self._of_kind(DISCARDED, kind)[0])
        else:
            train = (kind, self._sold[kind])
            self._sold[kind] += 1
        self._held[event["corporation"]].append(train)
        return _name(train)

    def discard(self, corporation: str, kind: str) -> str:
        train = self._take(corporation, self._of_kind(corporation, kind)[0])
        self._held[DISCARDED].append(train)
        return _name(train)

    def rust(self, kind: str) -> None:
        for trains in self._held.values():
            trains[:] = [train for train in trains if train[0] != kind]

    def running(self, corporation: str, kinds: Iterable[str]) -> list[str]:
        """A different copy for each route."""
        idle = {kind: self._of_kind(corporation, kind) for kind, _ in self._held[corporation]}
        return [_name(idle[kind].pop(0)) for kind in kinds]

    def leased(self, kind: str, next_new: str) -> str:
        """The copy in the depot that an insolvent corporation runs."""
        return _name((kind, self._sold[kind]) if kind == next_new else self._of_kind(DISCARDED, kind)[0])

    def _of_kind(self, holder: str, kind: str) -> list[tuple[str, int]]:
        return [train for train in self._held[holder] if train[0] == kind]

    def _take(self, holder: str, train: tuple[str, int]) -> tuple[str, int]:
        self._held[holder].remove(train)
        return train


def _name(train: tuple[str, int]) -> str:
    return f"{train[0]}-{train[1]}"
