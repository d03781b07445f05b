"""The shape of all that the engine takes and gives."""

from schemas.game.commands import CommandField, HintSchema, OfferField
from schemas.game.components import ComponentsSchema
from schemas.game.events import EventField
from schemas.game.fields import WholeNumber
from schemas.game.openapi import register
from schemas.game.reports import ForecastSchema, StatisticsSchema
from schemas.game.runs import MAX_ROUTES, BestRunSchema, PricedRunSchema, QuoteSchema, RouteSchema
from schemas.game.state import StateSchema

__all__ = [
    "MAX_ROUTES",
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
