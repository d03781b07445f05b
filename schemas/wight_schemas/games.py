"""A hosted game: creating, reading and listing it."""

from marshmallow import fields, validate

from wight_schemas import names
from wight_schemas.common import (
    Milliseconds,
    NamesQuerySchema,
    QuerySchema,
    bot_name,
    digits,
    moment,
    option_list,
    seconds_to_wait,
    version_number,
    version_stamp,
)
from wight_schemas.deadlines import DeadlineSchema, NewDeadlineSchema
from wight_schemas.game import EventField, HintSchema, OfferField, StateSchema
from wight_schemas.game.fields import (
    BoundedDict,
    GameSchema,
    RequestSchema,
    choice,
    flag,
    listing,
    mapping,
    nested,
    number,
    player,
    text,
)
from wight_schemas.game.house_rules import AskedHouseRules, HouseRulesSchema
from wight_schemas.game.state import ResultSchema, RoundSchema
from wight_schemas.reviews import advice_switch
from wight_schemas.seats import LapseSchema, SeatSchema

STATUSES = ("active", "finished", "abandoned")
MAX_PLAYERS = 4
CURSOR = "^([0-9]{13}[0-9a-f]{32})?$"


def _bots() -> fields.Dict:
    about = {"description": "The installed bot that plays a seat, by player.", "example": {}}
    return BoundedDict(player(), bot_name(), validate=validate.Length(max=MAX_PLAYERS), metadata=about)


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
    name = names.title("A name for the game.")
    metadata = names.metadata()
    deadline = nested(NewDeadlineSchema, required=False)
    advice = advice_switch()


class NewForkSchema(RequestSchema):
    """The version to copy a game at, and the bots of the copy."""

    at = version_number("The last version to copy. By default, the latest.", required=False)
    bots = _bots()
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


class YouSchema(GameSchema):
    """Who the request's token or API key is in this game."""

    host = flag("Whether you are the host, who may act for any seat.")
    seat = number("Counted from 0; null if you hold none. Of several, the one to act or the first.", allow_none=True)
    player = text("The player in `seat`.", allow_none=True)
    seats = listing(number(), "Every seat that you hold.")
    undo_to = number("The version before your last decision, if you may rewind to it.", allow_none=True)
    redo_to = number("The version left by the latest rewind not yet redone, if you may go back.", allow_none=True)
    lapses = listing(nested(LapseSchema), "Only if standing orders of your seats have lapsed.", required=False)


class HostedGameSchema(GameSchema):
    """A game at one version."""

    id = text("Unguessable. Whoever knows it may read the game.")
    version = number("Starts at 0, and goes up by one with each entry in the log.")
    stamp = text("A random id of this version. After a restore or failover, a number may repeat but a stamp cannot.")
    status = choice("Only an active game takes commands.", STATUSES)
    name = text("What the host calls it.", allow_none=True)
    metadata = names.metadata(required=True)
    players = listing(text(), "In seating order.")
    options = listing(text(), "The optional rules in force.")
    revision = number("The revision of the rules that it is played under.")
    house_rules = nested(HouseRulesSchema, "Empty in a standard game.")
    created_at = moment("When it was created on this service.")
    forked_at = number("For a fork, the last version that it copied; otherwise null.", allow_none=True)
    advice = flag("Whether advice and reviews are given while the game is active.")
    deadline = nested(DeadlineSchema, allow_none=True)
    due_at = moment("When the deadline passes; null without one, or if no person is to act.", allow_none=True)
    reminded_at = moment("When the player to act was reminded; null until they are.", allow_none=True)
    seats = listing(nested(SeatSchema), "In the order of `players`.")
    state = nested(StateSchema, "The whole position.")
    legal = listing(OfferField(), "The legal moves of the player to act.")
    hints = listing(nested(HintSchema), "With `?hints=true`: one for each offer.", required=False)
    you = nested(YouSchema, "Only for the host, or for whoever holds a seat.", required=False)


class TokensSchema(GameSchema):
    """A new game's tokens. They are shown only once, since only their hashes are stored."""

    host = text("Acts for any seat, and may rewind, abandon or delete the game.")
    seats = mapping(text(), "By player, for each seat that no bot plays.")


class CreatedGameSchema(HostedGameSchema):
    """A new game, with its tokens."""

    tokens = nested(TokensSchema)
    notes = listing(text(), "After an import, anything to know about how the file was read.", required=False)


class PlayedGameSchema(HostedGameSchema):
    """A game, with what just happened in it."""

    events = listing(EventField(), "In order.")
    effects = listing(EventField(), "In a preview of one command, with hints: as in a hint.", required=False)
    serious = flag("With `effects`: whether to ask first.", required=False)


class GameSummarySchema(GameSchema):
    """A game in a listing. It may be a moment behind the game itself."""

    id = text()
    name = text(allow_none=True)
    version = number()
    status = choice("", STATUSES)
    players = listing(text())
    options = listing(text())
    to_act = text("The player to act; null unless the game is active.", allow_none=True)
    round = nested(RoundSchema)
    result = nested(ResultSchema, allow_none=True)
    created_at = moment("When it was created on this service.")
    updated_at = moment("When its log, status, name, metadata or seats last changed.")


class ListingSchema(GameSchema):
    """One page of games, newest first."""

    games = listing(nested(GameSummarySchema))
    next = text("The `cursor` of the next page; null on the last.", allow_none=True)


class HintsQuerySchema(NamesQuerySchema):
    hints = fields.Boolean(
        truthy={"true", "True", "1"},
        falsy={"false", "False", "0"},
        load_default=False,
        metadata={"description": "Add the words, the cost and the consequences of each offer."},
    )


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
    status = choice("Only games with this status.", STATUSES, required=False)


class ListingQuerySchema(StatusQuerySchema):
    to_act = player("Only games in which the player of this name is to act.", required=False)
    player = player("Only games that have a player of this name.", required=False)
    updated_since = Milliseconds(metadata={"description": "Only games whose `updated_at` is this time or later."})
