"""All that a run depends on, besides the board."""

from typing import NamedTuple

from wight_engine.board.board import Board
from wight_engine.box.tiles import PIER_REVENUE, Stop
from wight_engine.box.trains import Train
from wight_engine.options import Lease
from wight_engine.types import Colour


class Fares(NamedTuple):
    """What decides how the stops of a route are counted."""

    lease: Lease | None  # None for a corporation's own trains
    building_closed: bool
    nationalisation: bool
    no_skip_towns: bool


class Terms(NamedTuple):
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
        holders = board.holders[stop]
        return self.corporation not in holders and not (self.bankrupt and set(holders).intersection(self.bankrupt))
