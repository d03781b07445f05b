"""The Southern Railway, and nationalisation."""

from wight_engine.box.trains import SOUTHERN_RAILWAY_PHASE
from wight_engine.state import Corporation, State


def southern_railway_exists(state: State) -> bool:
    return state.phase.number >= SOUTHERN_RAILWAY_PHASE


def close_building_if_due(state: State) -> None:
    """At the start of a stock round."""
    if southern_railway_exists(state) and not state.building_closed:
        state.building_closed = True
        if log := state.log:
            log.record({"type": "building_closed"})


def begin_nationalisation_if_due(state: State) -> None:
    """At the end of a round."""
    if southern_railway_exists(state) and not state.nationalisation:
        presided = [corporation for corporation in state.all_corporations if corporation.president is not None]
        if all(corporation.trains for corporation in presided):
            begin_nationalisation(state)


def begin_nationalisation(state: State) -> None:
    state.nationalisation = True
    if log := state.log:
        log.record({"type": "nationalisation_began"})


def nationalise(state: State) -> bool:
    """Take over the weakest corporations of the round. Returns whether that ends the game."""
    running = [c for c in state.all_corporations if c.floated and not c.nationalised]
    weakest = _weakest(running)
    for corporation in weakest:
        corporation.nationalised = True
        if log := state.log:
            log.record(
                {"type": "corporation_nationalised", "corporation": corporation.id, "revenue": corporation.paid_out}
            )
    return len(running) - len(weakest) <= (0 if state.rules.last_two_run else 2)


def _weakest(running: list[Corporation]) -> list[Corporation]:
    """Those with the lowest figure and, if that is only one, those with the next lowest too."""
    if len(running) <= 2:
        return running
    second_lowest = sorted(corporation.paid_out for corporation in running)[1]
    return [corporation for corporation in running if corporation.paid_out <= second_lowest]
