"""All that a run depends on, besides the board."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Final

from wight_engine.board.board import Board
from wight_engine.box.tiles import PIER_REVENUE, Stop
from wight_engine.box.trains import Train
from wight_engine.options import Lease
from wight_engine.types import Colour


@dataclass(frozen=True, slots=True, eq=False)
class Fares:
    """What decides how the stops of a route are counted. Get it from `shared_fares`."""

    lease: Lease | None  # None for a corporation's own trains
    building_closed: bool
    nationalisation: bool
    no_skip_towns: bool


@dataclass(frozen=True, slots=True, eq=False)
class Terms:
    """Get it from `shared_terms`."""

    corporation: str
    trains: tuple[Train, ...]
    fares: Fares
    colour: Colour
    bankrupt: tuple[str, ...]
    re_enter_hexes: bool

    def revenue(self, stop: Stop) -> int:
        return PIER_REVENUE[self.colour] if stop.kind == "pier" else stop.revenue

    def is_blocked(self, board: Board, stop: str) -> bool:
        """Whether every slot holds a token of another corporation, none of them bankrupt."""
        if not board.is_full(stop):
            return False
        return not any(holder == self.corporation or holder in self.bankrupt for holder in board.holders[stop])


# Both are keys of caches at every run. So equal ones are shared, and are compared by identity.
shared_fares: Final = cache(Fares)
shared_terms: Final = lru_cache(maxsize=4_096)(Terms)
