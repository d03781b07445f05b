"""Priority: who opens the next stock round, and acts for corporations in receivership."""

from wight_engine.state import State


def give_priority(state: State, seat: int) -> None:
    if seat != state.priority:
        state.priority = seat
        if log := state.log:
            log.record({"type": "priority_moved", "player": state.players[seat].name})
