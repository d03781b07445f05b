"""Applying a command, and playing on until somebody is asked."""

from typing import Any, Final

from wight_engine.commands import canonical_command
from wight_engine.errors import IllegalCommand
from wight_engine.log import Log
from wight_engine.rules import auction, rounds
from wight_engine.rules.ending import OVER
from wight_engine.rules.operating import discard, dividend, insolvency, run, tokens, track, train_sales, trains
from wight_engine.rules.step import StepRules
from wight_engine.rules.stock import floating, turn
from wight_engine.state import Stage, State
from wight_engine.types import CommandType, Event
from wight_engine.views.narration import narrate
from wight_engine.wording import say

STEPS: Final[dict[Stage, StepRules]] = {
    "bid": auction.BID,
    "choose": auction.CHOOSE,
    "trade": turn.TRADE,
    "home_tile": floating.HOME_TILE,
    "discard": discard.DISCARD,
    "track": track.TRACK,
    "token": tokens.TOKEN,
    "run": run.RUN,
    "dividend": dividend.DIVIDEND,
    "trains": trains.BUY_TRAINS,
    "consent": train_sales.CONSENT,
}


def apply(state: State, data: object) -> list[Event]:
    log = Log()
    carry_out(state, canonical_command(data), log)
    return narrate(log.facts)


def play(state: State, data: object, log: Log | None = None) -> None:
    carry_out(state, canonical_command(data), log)


def carry_out(state: State, command: Any, log: Log | None = None) -> None:
    """It checks every rule, but takes the command to be well formed, as those of the built-in bots are."""
    kind: CommandType = command["type"]
    handler = None if state.step == OVER else STEPS[state.step].handlers.get(kind)
    if handler is None:
        raise not_now(state, f"'{kind}'")
    state.log = log
    handler(state, command)
    play_on(state)


def play_on(state: State) -> None:
    """Play until somebody must decide. It loops rather than recurses, as one command can run through many turns.

    A step's `asks` says whether somebody must. If not, it plays the step itself, and sets the next one.
    """
    while True:
        while state.step == "trade":
            if turn.asks(state):
                return
        if state.step == "discard" and discard.asks(state):
            return
        if state.step == "track" and track.asks(state):
            return
        if state.step == "token" and tokens.asks(state):
            return
        if state.step == "before_run":
            insolvency.before_run(state)
        if state.step == "run" and run.asks(state):
            return
        if state.step == "dividend" and dividend.asks(state):
            return
        if state.step == "trains" and trains.asks(state):
            return
        if state.step == "end_of_turn":
            insolvency.end_turn(state)
        if state.step != "next_corporation":
            return
        rounds.call_next_corporation(state)


def not_now(state: State, what: str) -> IllegalCommand:
    if state.step == OVER:
        return IllegalCommand("game_over", say("The game is over."))
    who = state.acting if state.acting and not state.request else state.to_act().name
    # Translators: {task} is such as "bid or pass", and {what} is "a run" or a command's name in quotes.
    message = say("{who} must now {task}, so {what} is not possible.", who=who, task=STEPS[state.step].task, what=what)
    return IllegalCommand("wrong_step", message)
