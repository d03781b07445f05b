"""Batches of games between bots."""

from typing import Any

from marshmallow import ValidationError, fields, validates_schema

from wight.measures import BUILT_IN as MEASURES
from wight_schemas.common import MAX_VERSION, QuerySchema, bot_name, digits, moment, option_list
from wight_schemas.game.fields import GameSchema, RequestSchema, choice, listing, mapping, nested, number, text
from wight_schemas.game.house_rules import AskedHouseRules, HouseRulesSchema
from wight_schemas.games import MAX_PLAYERS, PageQuerySchema

# The largest whole number that every JSON parser keeps exact.
MAX_SEED = 2**53 - 1
MAX_TOURNAMENT_BOTS = 64
STATUSES = ("queued", "running", "done", "cancelled")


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
            raise ValidationError("It counts the commands of `start`, which is missing.", "at")

    @validates_schema
    def _bots_fit_the_table(self, batch: dict[str, Any], **_: Any) -> None:
        if len(batch["bots"]) > MAX_PLAYERS and "table_size" not in batch:
            raise ValidationError(f"More than {MAX_PLAYERS} bots need a `table_size`.", "bots")


def _fraction(description: str, allow_none: bool = False) -> fields.Float:
    return fields.Float(required=True, allow_none=allow_none, metadata={"description": description})


class SpreadSchema(GameSchema):
    """The distribution of one figure over the finished games."""

    mean = _fraction("The mean.")
    deviation = _fraction("The sample's standard deviation.")
    min = number("The lowest.", None)
    max = number("The highest.", None)


class StandingSchema(GameSchema):
    """How one bot, or one seat, has done. Rates and scores are null until a game has finished."""

    seats = number("For a bot: how many seats it has.", required=False)
    wins = _fraction("A tie shares the win.")
    win_rate = _fraction("As a share of its finished games.", allow_none=True)
    interval = listing(fields.Float(), "The rate's 95% confidence interval.", allow_none=True)
    score = nested(SpreadSchema, allow_none=True)


class FailedGameSchema(GameSchema):
    """A game that failed, for example because a bot crashed."""

    index = number()
    error = text("Why it failed.")


class BatchSummarySchema(GameSchema):
    """What a batch's results add up to."""

    games = number("How many games finished or failed.")
    finished = number()
    errors = number()
    first_error = nested(FailedGameSchema, allow_none=True)
    bots = mapping(nested(StandingSchema), "By name.")
    seats = listing(nested(StandingSchema), "By seat.")
    endings = mapping(number(), "How many games ended for each reason.")
    commands = nested(SpreadSchema, "The games' lengths.", allow_none=True)


class StartSchema(GameSchema):
    """The position that a batch's games start from."""

    at = number("How many commands of the game file come before it.")
    digest = text("Equal for starts with the same commands.")


class BatchSchema(GameSchema):
    """A batch and its progress."""

    id = text()
    status = choice("", STATUSES)
    done = number("How many games have been played.")
    games = number("How many were asked for.")
    first = number("The index of the first game.")
    bots = listing(text())
    options = listing(text())
    house_rules = nested(HouseRulesSchema, "Empty in a standard game.")
    measures = listing(text(), "If any were asked for.", required=False)
    table_size = number("In a tournament: how many of the bots play in each game.", required=False)
    start = nested(StartSchema, "In a batch from a position.", required=False)
    seed = number("", None)
    revision = number("The revision of the rules that it is played under.")
    summary = nested(BatchSummarySchema, "Null until it is done, or until just after it is cancelled.", allow_none=True)
    created_at = moment("When it was started. A batch of an earlier release has none.", required=False)
    expires_at = moment("When it is deleted. Progress extends this.")


class BatchListingSchema(GameSchema):
    """One page of batches, newest first."""

    batches = listing(nested(BatchSchema))
    next = text("The `cursor` of the next page; null on the last.", allow_none=True)


class BatchesQuerySchema(PageQuerySchema):
    status = choice("Only batches with this status.", STATUSES, required=False)


class BatchResultSchema(GameSchema):
    """One game of a batch. A game that failed has `error` in place of `scores` and `reason`."""

    index = number()
    bots = listing(text(), "By seat.")
    revision = number("The revision of the rules that it was played under.")
    seed = number("The batch's. Older results lack it, and the options, house rules and keys.", None, required=False)
    options = listing(text(), required=False)
    house_rules = nested(HouseRulesSchema, "Empty in a standard game.", required=False)
    start = nested(StartSchema, "In a batch from a position.", required=False)
    scores = listing(number(), "By seat.", required=False)
    reason = text("How the game ended.", required=False)
    commands = number("How many commands were played, with those of the start.", required=False)
    error = text("Why the game failed.", required=False)
    forfeit = number("The seat that lost by a crash or an illegal command.", required=False)
    opening_key = text("Equal for games that had the same position after the opening auction.", required=False)
    final_key = text("Equal for games that ended in the same position.", required=False)
    measures = mapping(fields.Dict(), "By name, if any were asked for.", required=False)


RESULT_LINES = {
    "type": "string",
    "description": "One `BatchResult` on each line.",
    "contentMediaType": "application/x-ndjson",
    "contentSchema": {"type": "array", "items": BatchResultSchema},
}


class ResultsQuerySchema(QuerySchema):
    after = digits("Only games past this index.", -1, 2 * MAX_VERSION, load_default=-1)
