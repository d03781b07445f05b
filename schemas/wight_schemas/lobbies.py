"""A lobby, and the requests that open, fill and list lobbies."""

from wight_schemas import names
from wight_schemas.common import QuerySchema, Switch, bot_name, digits, moment, option_list, seconds_to_wait
from wight_schemas.deadlines import DeadlineSchema, NewDeadlineSchema
from wight_schemas.game.fields import GameSchema, RequestSchema, flag, listing, nested, number, text
from wight_schemas.game.house_rules import AskedHouseRules, HouseRulesSchema
from wight_schemas.games import MAX_PLAYERS
from wight_schemas.reviews import advice_switch


class NewLobbySchema(RequestSchema):
    """The game that a lobby will start."""

    size = number("Its seats, those of the bots included.", 2, MAX_PLAYERS)
    name = names.title("A name for the lobby and its game.")
    metadata = names.metadata()
    options = option_list(required=False)
    house_rules = AskedHouseRules()
    deadline = nested(NewDeadlineSchema, required=False)
    advice = advice_switch()
    bots = listing(bot_name(), "A bot for each seat that no person is to take.", MAX_PLAYERS - 1, required=False)
    public = Switch(metadata={"description": "Whether it is listed. By default, only its link leads to it."})


class FillSchema(RequestSchema):
    """The bot for a lobby's free seats."""

    bot = bot_name(required=True)


class MemberSchema(GameSchema):
    """A person in a lobby."""

    id = text("The person's id.")
    name = text("Their name when they joined.")


class LobbySchema(GameSchema):
    """A table that waits for its players."""

    id = text("Unguessable. Whoever knows it may read the lobby, and join it.")
    version = number("Starts at 0, and goes up by one with each change.")
    name = text(allow_none=True)
    metadata = names.metadata(required=True)
    size = number("Its seats, those of the bots included.")
    options = listing(text())
    house_rules = nested(HouseRulesSchema, "Empty for a standard game.")
    advice = flag("Whether its game will give advice and reviews while it is active.")
    deadline = nested(DeadlineSchema, "That of its game.", allow_none=True)
    public = flag("Whether it is listed while it is open.")
    host = text("The id of the person who opened it; null if no person did.", allow_none=True)
    members = listing(nested(MemberSchema), "In the order in which they joined.")
    bots = listing(text())
    game = text("The id of its game, once it is full.", allow_none=True)
    created_at = moment("When it was opened.")
    expires_at = moment("When it is removed. Its game stays.")


class OpenedLobbySchema(LobbySchema):
    """A new lobby."""

    token = text("If no person opened it: the host's token, for the lobby and its game.", required=False)


class LobbiesSchema(GameSchema):
    """One page of open lobbies, newest first."""

    lobbies = listing(nested(LobbySchema))
    next = text("The `cursor` of the next page; null on the last.", allow_none=True)


class LobbyQuerySchema(QuerySchema):
    after = digits("With `wait`: hold the request until the lobby is past this version.", -1)
    wait = seconds_to_wait()
