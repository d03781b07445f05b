"""Batches of games between bots."""

from marshmallow import fields

from schemas.common import MAX_VERSION, QuerySchema, bot_name, digits, moment, option_list
from schemas.game.fields import GameSchema, choice, listing, number, text
from schemas.games import MAX_PLAYERS

# The largest whole number that every JSON parser keeps exact.
MAX_SEED = 2**53 - 1


class NewBatchSchema(GameSchema):
    """Game `i` depends only on the seed, `i`, the bots, the options and the release."""

    games = number("How many games.", 1, MAX_VERSION)
    bots = listing(
        bot_name(),
        most=MAX_PLAYERS,
        metadata={"description": "Installed bots, one a seat.", "minItems": 2, "example": ["greedy", "random"]},
    )
    options = option_list(required=False)
    seed = number("By default, 0.", -MAX_SEED, MAX_SEED, required=False)
    first = number("The index of the first game, to shard or resume. By default, 0.", 0, MAX_VERSION, required=False)


class BatchSchema(GameSchema):
    """A batch and its progress."""

    id = text()
    status = choice("", ("queued", "running", "done", "cancelled"))
    done = number("How many games have been played.")
    games = number("How many were asked for.")
    first = number("The index of the first.")
    bots = listing(text())
    options = listing(text())
    seed = number("", None)
    revision = number("The revision of the rules that it is played by.")
    summary = fields.Dict(
        required=True,
        allow_none=True,
        metadata={"description": "Win rates, scores, endings and lengths, once it is done or cancelled."},
    )
    expires_at = moment("When it is forgotten, unless it makes progress first.")


class ResultsQuerySchema(QuerySchema):
    after = digits("Only games past this index.", -1, 2 * MAX_VERSION, load_default=-1)
