"""What an offer sets off. It is found by playing the offer on a copy, so no rule is written here."""

from typing import cast

from wight_engine.rules import flow
from wight_engine.rules.operating.run import terms_of
from wight_engine.state import State
from wight_engine.types import CommandLike, Event, EventType, Json, Offer

# What a player would not want to set off unawares. So are losing a presidency and taking a rival's train.
_SERIOUS: frozenset[EventType] = frozenset(
    (
        "corporation_bankrupted",
        "insolvency_began",
        "private_closed",
        "trains_rusted",
        "building_closed",
        "nationalisation_began",
        "corporation_nationalised",
        "end_triggered",
        "game_ended",
    )
)
_NOTABLE: frozenset[EventType] = _SERIOUS | {
    "price_moved",
    "president_changed",
    "corporation_floated",
    "insolvency_ended",
    "private_offered",
    "phase_started",
    "southern_railway_formed",
}


def effects_of(state: State, offer: Offer) -> tuple[list[Event], bool]:
    if offer["type"] == "run_routes":  # what follows depends on the routes
        return [], False
    return effects_of_command(state, cast(CommandLike, _cheapest(offer)))


def effects_of_command(state: State, command: CommandLike) -> tuple[list[Event], bool]:
    """The notable events of the command, and whether any is serious.

    The turns that later corporations play by themselves are not its doing, but an end of the game that they reach
    cannot be stopped any more.
    """
    effects: list[Event] = []
    is_serious, is_own_turn = False, True
    for event in flow.apply(state.copy(), command):
        is_own_turn &= event["type"] != "turn_started"
        if state.step == "trains" and event["type"] == "train_bought" and _is_a_rivals(state, event["seller"]):
            event["text"] += " The seller's president is not asked."
            effects.append(event)
            is_serious = True
        elif event["type"] in _NOTABLE and (is_own_turn or event["type"] == "game_ended"):
            if event["type"] == "president_changed" and _presides(state, event["corporation"]):
                event["text"] += " You lose the presidency."
                is_serious = True
            is_serious |= event["type"] in _SERIOUS
            effects.append(event)
    return _of_building(state, effects) if state.step in ("track", "token") else effects, is_serious


def _of_building(state: State, effects: list[Event]) -> list[Event]:
    """A price falls after building only because no run follows, which is not always the builder's doing."""
    falls = [event for event in effects if event["type"] == "price_moved"]
    if not falls:
        return effects
    if terms_of(state, state.corporations[state.acting]).trains:
        cause = "With no route to run"
    elif any(event["type"] == "corporation_bankrupted" for event in effects):
        cause = "With no train to run, whatever it builds"
    else:
        return [event for event in effects if event not in falls]
    for event in falls:
        event["text"] = f"{cause}, {event['text']}"
    return effects


def _cheapest(offer: Offer) -> Json:
    return {key: value["min"] if isinstance(value, dict) else value for key, value in cast(Json, offer).items()}


def _is_a_rivals(state: State, seller: str | None) -> bool:
    return seller is not None and state.corporations[seller].president is not None and not _presides(state, seller)


def _presides(state: State, corporation: str) -> bool:
    return state.corporations[corporation].president == state.to_act().seat
