"""Batches of games between bots."""

from typing import Any, get_type_hints

from marshmallow import ValidationError, fields, validates_schema

from wight.measures import BUILT_IN as MEASURES
from wight.types import HostedBatch
from wight_engine.wording import say
from wight_schemas.common import MAX_VERSION, QuerySchema, bot_name, digits, option_list
from wight_schemas.game.fields import RequestSchema, choice, listing, number, word
from wight_schemas.game.house_rules import AskedHouseRules
from wight_schemas.games import MAX_PLAYERS, PageQuerySchema

# The largest whole number that every JSON parser keeps exact.
MAX_SEED = 2**53 - 1
MAX_TOURNAMENT_BOTS = 64


class NewBatchSchema(RequestSchema):
    """Game `i` depends only on the seed, `i`, the bots, the rules and the release."""

    games = number("How many games.", 1, MAX_VERSION)
    bots = listing(
        bot_name(),
        most=MAX_TOURNAMENT_BOTS,
        metadata={
            "description": "Installed bots: one a seat, or more with `table_size`.",
            "minItems": 2,
            "example": ["greedy", "random"],
        },
    )
    options = option_list(required=False)
    house_rules = AskedHouseRules()
    measures = listing(choice("", MEASURES), "What to note about each game.", 2 * len(MEASURES), required=False)
    table_size = number("For a tournament: how many of the bots play in each game.", 2, MAX_PLAYERS, required=False)
    seed = number("By default, 0.", -MAX_SEED, MAX_SEED, required=False)
    first = number("The index of the first game, to shard or resume. By default, 0.", 0, MAX_VERSION, required=False)
    start = fields.Dict(
        metadata={
            "description": "A game file to play on from, as `GET /v1/games/{id}/export` or 18xx.games gives it. "
            "Its options, house rules and revision apply, and a table must have as many bots as it has players."
        }
    )
    at = number("With `start`: how many of its commands come first. By default, all.", 0, MAX_VERSION, required=False)

    @validates_schema
    def _at_has_a_start(self, batch: dict[str, Any], **_: Any) -> None:
        if "at" in batch and "start" not in batch:
            raise ValidationError(say("It counts the commands of `start`, which is missing."), "at")

    @validates_schema
    def _bots_fit_the_table(self, batch: dict[str, Any], **_: Any) -> None:
        if len(batch["bots"]) > MAX_PLAYERS and "table_size" not in batch:
            raise ValidationError(say("More than {most} bots need a `table_size`.", most=MAX_PLAYERS), "bots")


class BatchesQuerySchema(PageQuerySchema):
    status = word("Only batches with this status.", get_type_hints(HostedBatch)["status"], required=False)


class ResultsQuerySchema(QuerySchema):
    after = digits("Only games past this index.", -1, 2 * MAX_VERSION, load_default=-1)
