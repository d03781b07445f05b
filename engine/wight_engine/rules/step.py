"""A step is a point at which somebody may be asked to decide."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from wight_engine.commands import Command
from wight_engine.state import State
from wight_engine.types import Json


def always_asks(state: State) -> bool:
    return True


@dataclass(frozen=True, slots=True)
class Step:
    task: str  # completes "Ann must ..."
    offers: Callable[[State], list[Json]]
    # Each checks all that it must before it changes anything.
    handlers: Mapping[type[Command], Callable[[State, Any], None]]
    # Returns True if somebody is to be asked. If not, it does what happens unasked, and moves play on.
    asks: Callable[[State], bool] = always_asks


def record_pass(state: State, text: str, automatic: bool = False) -> None:
    player, corporation = state.to_act().name, state.acting or None
    state.record("passed", text, player=player, corporation=corporation, step=state.step, automatic=automatic)
