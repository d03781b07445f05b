"""Who presides over a corporation, if anybody."""

from wight_engine.box.companies import PRESIDENT_SHARES
from wight_engine.state import Corporation, State


def settle_presidency(state: State, corporation: Corporation) -> None:
    """After every change of holdings. With no holder of two shares, the corporation is in receivership."""
    old, most = corporation.president, 0
    for held in corporation.held:
        most = max(most, held)
    if most < PRESIDENT_SHARES:
        new = None
    elif old is not None and corporation.held[old] == most:
        new = old
    else:
        new = next(seat for seat in state.seats_from(old or 0) if corporation.held[seat] == most)
    if new == old:
        return
    corporation.president = new
    if log := state.log:
        name = None if new is None else state.players[new].name
        log.record({"type": "president_changed", "corporation": corporation.id, "president": name})
