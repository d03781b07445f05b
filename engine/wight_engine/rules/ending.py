"""The end of the game."""

from collections.abc import Sequence
from typing import Final

from wight_engine.rules.worth import value
from wight_engine.state import State
from wight_engine.types import Ending, Result, Trigger

OVER: Final = "over"


def trigger_end(state: State, reason: Trigger, corporation: str | None = None) -> None:
    """The game will end with this operating round, or the next. The first trigger gives the reason."""
    if state.ending is None:
        state.ending = reason
        if log := state.log:
            last = "this" if state.round == "operating" else "next"
            log.record({"type": "end_triggered", "reason": reason, "corporation": corporation, "last_round": last})


def bank_cash(state: State) -> int:
    """Only the players' cash comes out of it: treasuries do not."""
    cash = state.rules.figures.bank
    for player in state.players:
        cash -= player.cash
    return cash


def check_bank(state: State) -> None:
    if not state.nationalisation and bank_cash(state) < 0:
        trigger_end(state, "bank")


def end_game(state: State, reason: Ending) -> None:
    state.ending, state.step, state.acting = reason, OVER, ""
    if log := state.log:
        log.record({"type": "game_ended", **result(state)})


def result(state: State) -> Result:
    assert state.ending
    return result_for(state, state.ending)


def result_for(state: State, reason: Ending) -> Result:
    scores = {player.name: value(state, player) for player in state.players}
    return {"reason": reason, "scores": scores, "winners": _richest(scores)}


def with_resignations(final: Result, resigned: Sequence[str]) -> Result:
    """Whoever has resigned keeps their score, but cannot win."""
    if not resigned:
        return final
    left = {name: score for name, score in final["scores"].items() if name not in resigned}
    reason = "resignation" if len(left) == 1 else final["reason"]
    return {"reason": reason, "scores": final["scores"], "winners": _richest(left), "resigned": list(resigned)}


def _richest(scores: dict[str, int]) -> list[str]:
    best = max(scores.values())
    return [name for name in scores if scores[name] == best]
