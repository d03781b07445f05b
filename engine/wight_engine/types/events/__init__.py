"""Events: the facts that a command caused. Compare an event's `type` to narrow it to one kind."""

from typing import Literal

from wight_engine.types.events.course import CourseEvent
from wight_engine.types.events.operating import OperatingEvent
from wight_engine.types.events.privates import PrivateEvent
from wight_engine.types.events.shares import ShareEvent

Event = CourseEvent | PrivateEvent | ShareEvent | OperatingEvent
EventType = Literal[
    "game_started", "round_started", "round_ended", "turn_started", "passed", "priority_moved", "phase_started",
    "southern_railway_formed", "building_closed", "nationalisation_began", "corporation_nationalised",
    "end_triggered", "game_ended", "bid_made", "auction_won", "private_bought", "private_sold", "private_exchanged",
    "private_closed", "private_offered", "private_income_paid", "corporation_started", "share_bought", "shares_sold",
    "price_moved", "president_changed", "corporation_floated", "corporation_bankrupted", "tile_laid", "token_placed",
    "routes_run", "dividend_paid", "revenue_withheld", "insolvency_began", "insolvency_ended", "train_bought",
    "train_requested", "sale_declined", "train_discarded", "trains_rusted",
]  # fmt: skip
