"""A hosted game: creating, reading and listing it."""

from marshmallow import fields, validate

from wight.types import GameStatus
from wight_schemas import names
from wight_schemas.common import (
    Milliseconds,
    NamesQuerySchema,
    QuerySchema,
    advice_switch,
    bot_name,
    digits,
    flag,
    option_list,
    seconds_to_wait,
    version_number,
    version_stamp,
)
from wight_schemas.deadlines import NewDeadlineSchema
from wight_schemas.game.fields import (
    BoundedDict,
    GameSchema,
    RequestSchema,
    choice,
    listing,
    nested,
    player,
    text,
    word,
)
from wight_schemas.game.house_rules import AskedHouseRules

MAX_PLAYERS = 4
CURSOR = "^([0-9]{13}[0-9a-f]{32})?$"


def _bots() -> fields.Dict:
    about = {"description": "The installed bot that plays a seat, by player.", "example": {}}
    return BoundedDict(player(), bot_name(), validate=validate.Length(max=MAX_PLAYERS), metadata=about)


def _people() -> fields.Dict:
    about = "With an API key: the id of one of its people who holds a seat, by player. Such a seat gets no token."
    metadata = {"description": about, "example": {}}
    return BoundedDict(player(), names.any_id(), validate=validate.Length(max=MAX_PLAYERS), metadata=metadata)


class NewGameSchema(RequestSchema):
    """The players, options and bots of a new game."""

    players = listing(
        player(),
        most=MAX_PLAYERS,
        metadata={"description": "In seating order.", "minItems": 2, "uniqueItems": True, "example": ["Ann", "Bob"]},
    )
    options = option_list(required=False)
    house_rules = AskedHouseRules()
    bots = _bots()
    people = _people()
    name = names.title("A name for the game.")
    metadata = names.metadata()
    deadline = nested(NewDeadlineSchema, required=False)
    advice = advice_switch()


class NewForkSchema(RequestSchema):
    """The version to copy a game at, and the bots of the copy."""

    at = version_number("The last version to copy. By default, the latest.", required=False)
    bots = _bots()
    people = _people()
    name = names.title("A name for the copy.")
    metadata = names.metadata()
    deadline = nested(NewDeadlineSchema, required=False)
    advice = advice_switch()


class GameChangeSchema(GameSchema):
    """A change to a game as a whole. A field that is left out stays as it is."""

    status = choice(
        "No more commands or rewinds are taken. `finished` ends the game with the scores as they stand.",
        ("abandoned", "finished"),
        required=False,
    )
    name = names.title("Null or a blank name removes it.")
    metadata = names.metadata(allow_none=True)
    deadline = nested(NewDeadlineSchema, "Null removes it.", required=False, allow_none=True)


class HintsQuerySchema(NamesQuerySchema):
    hints = flag("Add the words, the cost and the consequences of each offer.")


class VersionQuerySchema(QuerySchema):
    version = digits("A past version. By default, the latest.")


class PastQuerySchema(VersionQuerySchema):
    stamp = version_stamp()


class GameQuerySchema(HintsQuerySchema, VersionQuerySchema):
    after = digits("With `wait`: hold the request until the game is past this version.", -1)
    wait = seconds_to_wait()


class PageQuerySchema(QuerySchema):
    cursor = text(
        "The `next` of the page before. Empty for the first page.", required=False, validate=validate.Regexp(CURSOR)
    )
    limit = digits("How many at most.", 1, 200, load_default=50)


class StatusQuerySchema(PageQuerySchema):
    status = word("Only games with this status.", GameStatus, required=False)


class PersonalQuerySchema(StatusQuerySchema):
    waiting = flag("Only games that wait for your move, or for your answer to a proposal.")


class ListingQuerySchema(StatusQuerySchema):
    to_act = player("Only games in which the player of this name is to act.", required=False)
    player = player("Only games that have a player of this name.", required=False)
    updated_since = Milliseconds(metadata={"description": "Only games whose `updated_at` is this time or later."})
