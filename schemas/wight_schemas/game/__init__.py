"""The shape of all that the engine takes and gives."""

from wight_schemas.game.commands import CommandField, HintSchema, OfferField
from wight_schemas.game.components import ComponentsSchema
from wight_schemas.game.events import EventField
from wight_schemas.game.fields import WholeNumber
from wight_schemas.game.openapi import register
from wight_schemas.game.reports import ForecastSchema, StatisticsSchema
from wight_schemas.game.runs import BestRunSchema, PricedRunSchema, QuoteSchema, RouteSchema
from wight_schemas.game.state import StateSchema

__all__ = [
    "BestRunSchema",
    "CommandField",
    "ComponentsSchema",
    "EventField",
    "ForecastSchema",
    "HintSchema",
    "OfferField",
    "PricedRunSchema",
    "QuoteSchema",
    "RouteSchema",
    "StateSchema",
    "StatisticsSchema",
    "WholeNumber",
    "register",
]
