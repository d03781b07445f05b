"""The order of play: stock rounds, operating rounds, and the corporations' turns within them."""

from wight_engine.box.money import TURN_LIMIT
from wight_engine.rules.ending import end_game
from wight_engine.rules.nationalisation import begin_nationalisation_if_due, close_building_if_due, nationalise
from wight_engine.rules.payments import BANK, pay
from wight_engine.rules.priority import give_priority
from wight_engine.rules.worth import value
from wight_engine.state import State


def begin_stock_round(state: State) -> None:
    state.round, state.number, state.acting = "stock", 1, ""
    state.operating_order, state.bankruptcies = (), ()
    _announce(state)
    close_building_if_due(state)
    trade_from_the_top(state)


def trade_from_the_top(state: State) -> None:
    state.passes, state.sold_in_round = 0, ()
    begin_trading_turn(state, state.priority)


def begin_trading_turn(state: State, seat: int) -> None:
    state.step, state.seat = "trade", seat
    state.sold_in_turn, state.bought = (), ""


def end_stock_round(state: State) -> None:
    close_round(state)
    if state.turn >= TURN_LIMIT:
        end_game(state, "turn_limit")
        return
    give_priority(state, state.seat_after(state.seat))
    state.operating_rounds = state.phase.operating_rounds
    begin_nationalisation_if_due(state)
    begin_operating_round(state)


def begin_operating_round(state: State) -> None:
    state.number = state.number + 1 if state.round == "operating" else 1
    state.round, state.acting, state.step = "operating", "", "next_corporation"
    corporations = [state.corporations[name] for name in state.market_order]
    state.operating_order = tuple([c.id for c in corporations if c.floated and not c.nationalised])
    _announce(state)
    _pay_private_income(state)


def call_next_corporation(state: State) -> None:
    order = state.operating_order
    position = 0
    if state.acting:
        while order[position] != state.acting:
            position += 1
        position += 1
    if position == len(order):
        _end_operating_round(state)
        return
    corporation = state.corporations[order[position]]
    state.call(corporation, "discard")
    state.tiles_laid, state.declined = 0, ()
    if log := state.log:
        log.record(
            {
                "type": "turn_started",
                "corporation": corporation.id,
                "player": state.director(corporation).name,
                "receivership": corporation.president is None,
            }
        )


def _end_operating_round(state: State) -> None:
    all_nationalised = state.nationalisation and nationalise(state)
    close_round(state)
    if all_nationalised:
        end_game(state, "nationalisation")
    elif state.ending:
        end_game(state, state.ending)
    else:
        begin_nationalisation_if_due(state)
        if state.nationalisation or state.number < state.operating_rounds:
            begin_operating_round(state)
        else:
            state.turn += 1
            begin_stock_round(state)


def close_round(state: State) -> None:
    if log := state.log:
        values = {player.name: value(state, player) for player in state.players}
        log.record(
            {"type": "round_ended", "kind": state.round, "turn": state.turn, "number": state.number, "values": values}
        )


def _announce(state: State) -> None:
    if log := state.log:
        log.record({"type": "round_started", "kind": state.round, "turn": state.turn, "number": state.number})


def _pay_private_income(state: State) -> None:
    income_of = state.rules.figures.private_income
    for player in state.players:
        income = 0
        for private in player.privates:
            income += income_of[private]
        pay(state, BANK, player, income, "private_income")
    if (log := state.log) and log.payments:
        log.record({"type": "private_income_paid", "payments": log.take_payments()})
