"""A step is a point at which somebody may be asked to decide."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wight_engine.state import State
from wight_engine.types import CommandType, Offer, Step


@dataclass(frozen=True, slots=True)
class StepRules:
    task: str  # completes "Ann must ..."
    offers: Callable[[State], list[Offer]]
    # A handler gets the canonical command of its type, and makes every check before its first change.
    handlers: dict[CommandType, Callable[[State, Any], None]]


def record_pass(state: State, step: Step, acted: bool = False, automatic: bool = False) -> None:
    if log := state.log:
        log.record(
            {
                "type": "passed",
                "player": state.to_act().name,
                "corporation": state.acting or None,
                "step": step,
                "automatic": automatic,
                "acted": acted,
            }
        )
