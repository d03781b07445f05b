"""All that a run depends on, besides the board."""

from typing import Final, get_args

from wight_engine.board.board import Board
from wight_engine.box.switches import Lease
from wight_engine.box.tiles import PIER_REVENUE, Stop
from wight_engine.box.trains import Train
from wight_engine.types import Colour


class Fares:
    """What decides how the stops of a route are counted. Get it from `shared_fares`."""

    def __init__(self, lease: Lease | None, building_closed: bool, nationalisation: bool, no_skip_towns: bool) -> None:
        self.lease = lease  # None for a corporation's own trains
        self.building_closed = building_closed
        self.nationalisation = nationalisation
        self.no_skip_towns = no_skip_towns
        self.has_flat_rate = lease in ("standard", "simplified")


class Terms:
    def __init__(
        self,
        corporation: str,
        trains: tuple[Train, ...],
        fares: Fares,
        colour: Colour,
        bankrupt: tuple[str, ...],
        re_enter_hexes: bool,
    ) -> None:
        self.corporation = corporation
        self.trains = trains
        self.fares = fares
        self.colour = colour
        self.bankrupt = bankrupt
        self.re_enter_hexes = re_enter_hexes

    def revenue(self, stop: Stop) -> int:
        return PIER_REVENUE[self.colour] if stop.kind == "pier" else stop.revenue

    def blocked(self, board: Board) -> int:
        """The set of cities in which every slot holds a token of another corporation, none of them bankrupt."""
        cities = board.full & ~board.cities_of(self.corporation)
        for other in self.bankrupt:
            cities &= ~board.cities_of(other)
        return cities


_NO_YES: Final = (False, True)
_FARES: Final = {
    lease: [
        Fares(lease, closed, national, no_skip) for closed in _NO_YES for national in _NO_YES for no_skip in _NO_YES
    ]
    for lease in (None, *get_args(Lease))
}


def shared_fares(lease: Lease | None, building_closed: bool, nationalisation: bool, no_skip_towns: bool) -> Fares:
    """Fares are keys of caches at every run. So equal ones are shared, and are compared by identity."""
    return _FARES[lease][4 * building_closed + 2 * nationalisation + no_skip_towns]
