"""A step is a point at which somebody may be asked to decide."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wight_engine.state import State
from wight_engine.types import CommandType, Offer, Step


def always_asks(state: State) -> bool:
    return True


@dataclass(frozen=True, slots=True)
class StepRules:
    task: str  # completes "Ann must ..."
    offers: Callable[[State], list[Offer]]
    # A handler gets the canonical command of its type, and makes every check before its first change.
    handlers: dict[CommandType, Callable[[State, Any], None]]
    # Returns True if somebody must decide. If not, it plays the step itself and sets the next one.
    asks: Callable[[State], bool] = always_asks


def record_pass(state: State, step: Step, text: str, automatic: bool = False) -> None:
    player, corporation = state.to_act().name, state.acting or None
    state.record(
        {
            "type": "passed",
            "player": player,
            "corporation": corporation,
            "step": step,
            "automatic": automatic,
            "text": text,
        }
    )
