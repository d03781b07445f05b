"""Events in the course of the game: rounds, turns, phases and the end."""

from typing import Annotated, Literal, NotRequired

from wight_engine.types.events.base import NEWER_FIELD, BaseEvent, Corporation, Payments, Player, Revenue, Train
from wight_engine.types.house_rules import HouseRules
from wight_engine.types.views import Result, Round
from wight_engine.types.words import Step, Trigger


class GameStartedEvent(BaseEvent):
    """The players took their seats and their cash."""

    type: Literal["game_started"]
    players: Annotated[list[str], "In seating order."]
    options: Annotated[list[str], "The optional rules in force."]
    house_rules: NotRequired[Annotated[HouseRules, "Only if there are any."]]
    payments: Payments


class RoundStartedEvent(BaseEvent, Round):
    """A round began."""

    type: Literal["round_started"]


class RoundEndedEvent(BaseEvent, Round):
    """A round ended."""

    type: Literal["round_ended"]
    values: Annotated[dict[str, int], "Each player's value."]


class TurnStartedEvent(BaseEvent):
    """A corporation's turn began."""

    type: Literal["turn_started"]
    corporation: Corporation
    player: Annotated[str, "Who acts for it."]
    receivership: NotRequired[Annotated[bool, f"It has no president. {NEWER_FIELD}"]]


class PassedEvent(BaseEvent):
    """A player or a corporation did nothing, or nothing more."""

    type: Literal["passed"]
    player: Player
    corporation: Annotated[str | None, "The corporation that they acted for, if any."]
    step: Annotated[Step, "The step that they passed."]
    automatic: Annotated[bool, "They had no choice, and were not asked."]
    acted: NotRequired[Annotated[bool, f"They had traded in this turn, or laid a tile at this step. {NEWER_FIELD}"]]


class PriorityMovedEvent(BaseEvent):
    """A player was given priority."""

    type: Literal["priority_moved"]
    player: Player


class PhaseStartedEvent(BaseEvent):
    """The first train of a type began a phase."""

    type: Literal["phase_started"]
    phase: Annotated[int, "The new phase."]
    train: Train


class SouthernRailwayFormedEvent(BaseEvent):
    """The first 9+5 was bought."""

    type: Literal["southern_railway_formed"]


class BuildingClosedEvent(BaseEvent):
    """No more tiles or tokens may be placed."""

    type: Literal["building_closed"]


class NationalisationBeganEvent(BaseEvent):
    """Only operating rounds follow."""

    type: Literal["nationalisation_began"]


class CorporationNationalisedEvent(BaseEvent):
    """A corporation operates no more."""

    type: Literal["corporation_nationalised"]
    corporation: Corporation
    revenue: Revenue


class EndTriggeredEvent(BaseEvent):
    """The end of the game is in sight."""

    type: Literal["end_triggered"]
    reason: Annotated[Trigger, "What set it off."]
    corporation: NotRequired[Annotated[str | None, f"Whose price reached the top; null for the bank. {NEWER_FIELD}"]]
    last_round: NotRequired[
        Annotated[Literal["this", "next"], f"The operating round that ends the game. {NEWER_FIELD}"]
    ]


class GameEndedEvent(BaseEvent, Result):
    """The game is over."""

    type: Literal["game_ended"]


CourseEvent = (
    GameStartedEvent
    | RoundStartedEvent
    | RoundEndedEvent
    | TurnStartedEvent
    | PassedEvent
    | PriorityMovedEvent
    | PhaseStartedEvent
    | SouthernRailwayFormedEvent
    | BuildingClosedEvent
    | NationalisationBeganEvent
    | CorporationNationalisedEvent
    | EndTriggeredEvent
    | GameEndedEvent
)
