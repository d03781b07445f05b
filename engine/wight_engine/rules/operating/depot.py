"""The depot, and the phases that its new trains start."""

from wight_engine.box.trains import FERRY_PHASE, PHASES, SOUTHERN_RAILWAY_PHASE, TRAINS, Train
from wight_engine.rules.stock.ferry import offer_ferry
from wight_engine.state import State


def price_of(state: State, train: Train) -> int:
    return state.rules.figures.train_price[train.name]


def next_train(state: State) -> Train:
    in_order = state.rules.figures.new_trains
    return in_order[min(state.trains_sold, len(in_order) - 1)]


def next_price(state: State) -> int:
    return price_of(state, next_train(state))


def left_of_next(state: State) -> int | None:
    name, figures = next_train(state).name, state.rules.figures
    count = figures.train_count[name]
    return None if count is None else figures.sold_before[name] + count - state.trains_sold


def for_sale(state: State) -> list[Train]:
    """Each type once, the smallest first."""
    return types_of((*state.discarded, next_train(state))) if state.discarded else [next_train(state)]


def cheapest_train(state: State) -> Train:
    """The smallest, unless house rules make a bigger one cheaper."""
    if not state.discarded:
        return next_train(state)
    cheapest = state.discarded[0]
    for train in for_sale(state):
        if price_of(state, train) < price_of(state, cheapest):
            cheapest = train
    return cheapest


def lowest_price(state: State) -> int:
    return price_of(state, cheapest_train(state))


def rusts_at(state: State, train: Train) -> int | None:
    rusted_by = train.rusted_by
    return None if rusted_by is None else state.rules.figures.sold_before[rusted_by] + 1


def types_of(trains: tuple[Train, ...]) -> list[Train]:
    """Each type once, of trains that are in order."""
    return [train for index, train in enumerate(trains) if not index or train is not trains[index - 1]]


def with_train(trains: tuple[Train, ...], train: Train) -> tuple[Train, ...]:
    if not trains or trains[-1].phase <= train.phase:
        return (*trains, train)
    smaller = sum(each.phase < train.phase for each in trains)
    return (*trains[:smaller], train, *trains[smaller:])


def without_train(trains: tuple[Train, ...], train: Train) -> tuple[Train, ...]:
    index = trains.index(train)
    return trains[:index] + trains[index + 1 :]


def start_phase_if_due(state: State, train: Train) -> None:
    if train.phase <= state.phase.number:
        return
    phase = state.phase = PHASES[train.phase]
    if log := state.log:
        log.record({"type": "phase_started", "phase": phase.number, "train": train.name})
    for old in TRAINS.values():
        if old.rusted_by == train.name:
            _rust(state, old)
    if phase.number == FERRY_PHASE:
        offer_ferry(state)
    if phase.number == SOUTHERN_RAILWAY_PHASE and (log := state.log):
        log.record({"type": "southern_railway_formed"})


def _rust(state: State, old: Train) -> None:
    owners = [corporation for corporation in state.all_corporations if old in corporation.trains]
    for corporation in owners:
        corporation.trains = tuple(train for train in corporation.trains if train is not old)
    state.discarded = tuple(train for train in state.discarded if train is not old)
    if log := state.log:
        log.record({"type": "trains_rusted", "train": old.name, "corporations": [each.id for each in owners]})
