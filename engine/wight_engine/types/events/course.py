"""Events in the course of the game: rounds, turns, phases and the end."""

from typing import Literal, NotRequired

from wight_engine.types.events.base import BaseEvent, Payment
from wight_engine.types.house_rules import HouseRules
from wight_engine.types.views import Result, Round
from wight_engine.types.words import Step, Trigger


class GameStartedEvent(BaseEvent):
    type: Literal["game_started"]
    players: list[str]
    options: list[str]
    house_rules: NotRequired[HouseRules]
    payments: list[Payment]


class RoundStartedEvent(BaseEvent, Round):
    type: Literal["round_started"]


class RoundEndedEvent(BaseEvent, Round):
    type: Literal["round_ended"]
    values: dict[str, int]


class TurnStartedEvent(BaseEvent):
    type: Literal["turn_started"]
    corporation: str
    player: str


class PassedEvent(BaseEvent):
    type: Literal["passed"]
    player: str
    corporation: str | None
    step: Step
    automatic: bool


class PriorityMovedEvent(BaseEvent):
    type: Literal["priority_moved"]
    player: str


class PhaseStartedEvent(BaseEvent):
    type: Literal["phase_started"]
    phase: int
    train: str


class SouthernRailwayFormedEvent(BaseEvent):
    type: Literal["southern_railway_formed"]


class BuildingClosedEvent(BaseEvent):
    type: Literal["building_closed"]


class NationalisationBeganEvent(BaseEvent):
    type: Literal["nationalisation_began"]


class CorporationNationalisedEvent(BaseEvent):
    type: Literal["corporation_nationalised"]
    corporation: str
    revenue: int


class EndTriggeredEvent(BaseEvent):
    type: Literal["end_triggered"]
    reason: Trigger


class GameEndedEvent(BaseEvent, Result):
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
