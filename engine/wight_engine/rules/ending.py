"""The end of the game."""

from collections.abc import Sequence
from typing import Final

from wight_engine.box.money import TURN_LIMIT
from wight_engine.rules.worth import value
from wight_engine.state import State
from wight_engine.types import Ending, Event, Result, Trigger

OVER: Final = "over"

_CAUSES: Final[dict[Ending, str]] = {
    "nationalisation": "Nationalisation is complete",
    "stock_market": "A share price has reached the top of the market",
    "bank": "The bank has broken",
    "turn_limit": f"Turn {TURN_LIMIT} is the last",
}


def trigger_end(state: State, reason: Trigger, cause: str) -> None:
    """The game will end with this operating round, or the next. The first trigger gives the reason."""
    if state.ending is None:
        state.ending = reason
        which = "this" if state.round == "operating" else "the next"
        state.record(
            {"type": "end_triggered", "reason": reason, "text": f"{cause}. The game ends with {which} operating round."}
        )


def bank_cash(state: State) -> int:
    """Only the players' cash comes out of it: treasuries do not."""
    return state.rules.figures.bank - sum(player.cash for player in state.players)


def check_bank(state: State) -> None:
    if not state.nationalisation and bank_cash(state) < 0:
        trigger_end(state, "bank", _CAUSES["bank"])


def end_game(state: State, reason: Ending) -> None:
    state.ending, state.step, state.acting = reason, OVER, ""
    state.record(announcement(result(state)))


def announcement(final: Result) -> Event:
    reason, winners = final["reason"], final["winners"]
    wins = f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'share the win'}"
    return {"type": "game_ended", **final, "text": f"{_CAUSES[reason]}. {wins}, with £{final['scores'][winners[0]]:,}."}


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
