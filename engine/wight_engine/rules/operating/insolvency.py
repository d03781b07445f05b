"""A corporation with a route and no train is insolvent, and runs a leased one."""

from wight_engine.board.network import has_route
from wight_engine.rules.operating.depot import lowest_price
from wight_engine.state import Corporation, State


def is_insolvent_for_its_run(state: State, corporation: Corporation) -> bool:
    if corporation.trains or corporation.cash >= lowest_price(state):
        return False
    return corporation.insolvent or (corporation.in_receivership and has_route(state.board, corporation.id))


def before_run(state: State) -> None:
    corporation = state.actor
    set_insolvent(state, corporation, is_insolvent_for_its_run(state, corporation))
    state.step = "run"


def end_turn(state: State) -> None:
    corporation = state.actor
    if corporation.trains:
        set_insolvent(state, corporation, False)
    elif has_route(state.board, corporation.id):
        set_insolvent(state, corporation, True)
    state.step = "next_corporation"


def set_insolvent(state: State, corporation: Corporation, insolvent: bool) -> None:
    if insolvent == corporation.insolvent:
        return
    corporation.insolvent = insolvent
    if log := state.log:
        log.record({"type": "insolvency_began" if insolvent else "insolvency_ended", "corporation": corporation.id})
