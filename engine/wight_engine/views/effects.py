"""What an offer sets off. It is found by playing the offer on a copy, so no rule is written here."""

from collections.abc import Mapping
from typing import cast, get_args

from wight_engine.log import Log
from wight_engine.rules import flow
from wight_engine.rules.operating.run import terms_of
from wight_engine.state import State
from wight_engine.types import CommandLike, Event, EventType, Json, Offer, Remark
from wight_engine.views.narration import narrate, sentence
from wight_engine.wording import say, template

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
_REMARKS: dict[Remark, str] = {
    # Translators: {event} is a whole sentence, such as "IOW's price falls from £62 to £58."
    "no_route": template("With no route to run, {event}"),
    "no_train": template("With no train to run, whatever it builds, {event}"),
    "seller_not_asked": template("{event} The seller's president is not asked."),
    "presidency_lost": template("{event} You lose the presidency."),
}
_KNOWN = frozenset(get_args(EventType))


def retold(event: Event, names: Mapping[str, str] | None = None) -> Event:
    """A copy of an event or an effect whose `text` is a `Message`, and calls the players by these `names`.

    One that only a later release knows keeps its English.
    """
    if event["type"] not in _KNOWN:
        return event
    copy, told = event.copy(), sentence(event, names)
    copy["text"] = say(_REMARKS[event["remark"]], event=told) if "remark" in event else told
    return copy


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
    log = Log()
    flow.play(state.copy(), command, log)
    for event in cast(list[Event], log.facts):  # only those that are kept get their sentence
        is_own_turn &= event["type"] != "turn_started"
        if state.step == "trains" and event["type"] == "train_bought" and _is_a_rivals(state, event["seller"]):
            _remark(event, "seller_not_asked")
            effects.append(event)
            is_serious = True
        elif event["type"] in _NOTABLE and (is_own_turn or event["type"] == "game_ended"):
            if event["type"] == "president_changed" and _presides(state, event["corporation"]):
                _remark(event, "presidency_lost")
                is_serious = True
            is_serious |= event["type"] in _SERIOUS
            effects.append(event)
    narrate([cast(Json, event) for event in effects if "text" not in event])
    return _of_building(state, effects) if state.step in ("track", "token") else effects, is_serious


def _of_building(state: State, effects: list[Event]) -> list[Event]:
    """A price falls after building only because no run follows, which is not always the builder's doing."""
    falls = [event for event in effects if event["type"] == "price_moved"]
    if not falls:
        return effects
    if terms_of(state, state.actor).trains:
        cause: Remark = "no_route"
    elif any(event["type"] == "corporation_bankrupted" for event in effects):
        cause = "no_train"
    else:
        return [event for event in effects if event not in falls]
    for event in falls:
        _remark(event, cause)
    return effects


def _remark(event: Event, remark: Remark) -> None:
    event["remark"] = remark
    event["text"] = str(retold(event)["text"])


def _cheapest(offer: Offer) -> Json:
    return {key: value["min"] if isinstance(value, dict) else value for key, value in cast(Json, offer).items()}


def _is_a_rivals(state: State, seller: str | None) -> bool:
    return seller is not None and state.corporations[seller].president is not None and not _presides(state, seller)


def _presides(state: State, corporation: str) -> bool:
    return state.corporations[corporation].president == state.to_act().seat
