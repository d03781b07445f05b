"""A corporation whose price reaches 0 goes bankrupt at once."""

from wight_engine.box.companies import SHARES
from wight_engine.rules.priority import give_priority
from wight_engine.state import Corporation, State


def go_bankrupt(state: State, corporation: Corporation) -> None:
    """Its shares return to the IPO, unpaid. It keeps its cash, trains, tokens and insolvency."""
    corporation.held = [0] * len(state.players)
    corporation.ipo, corporation.market = SHARES, 0
    corporation.president, corporation.par, corporation.price = None, 0, 0
    corporation.floated, corporation.bankrupt = False, True
    state.market_order = tuple(other for other in state.market_order if other != corporation.id)
    if log := state.log:
        log.record({"type": "corporation_bankrupted", "corporation": corporation.id})

    def shares_in_all(seat: int) -> int:
        return sum(other.held[seat] for other in state.all_corporations)

    give_priority(state, min(state.seats_from(state.priority), key=shares_in_all))
