"""The requests that open, fill and wait for lobbies."""

from typing import Any

from marshmallow import fields

from wight.types import Control
from wight_schemas import names
from wight_schemas.common import QuerySchema, Switch, advice_switch, bot_name, digits, option_list, seconds_to_wait
from wight_schemas.deadlines import NewDeadlineSchema
from wight_schemas.game.fields import RequestSchema, listing, nested, number, word
from wight_schemas.game.house_rules import AskedHouseRules
from wight_schemas.games import MAX_PLAYERS

MAX_INVITED = 20


def _people(**options: Any) -> fields.List[Any]:
    return listing(names.any_id(), "The ids of people to invite.", MAX_INVITED, **options)


class NewLobbySchema(RequestSchema):
    """The game that a lobby will start."""

    size = number("Its seats, those of the bots included.", 2, MAX_PLAYERS)
    name = names.title("A name for the lobby and its game.")
    metadata = names.metadata()
    options = option_list(required=False)
    house_rules = AskedHouseRules()
    deadline = nested(NewDeadlineSchema, required=False)
    advice = advice_switch()
    control = word(
        "With `players`, nobody moves for another, and it takes a proposal to end, delete or rewind over anyone. With "
        "`host`, the opener may. By default `players`, unless an API key opens it with no person.",
        Control,
        required=False,
    )
    bots = listing(bot_name(), "A bot for each seat that no person is to take.", MAX_PLAYERS - 1, required=False)
    rated = Switch(
        metadata={
            "description": "Whether its result counts for ratings, and is shown on profiles. The players then have "
            "`control`, with no advice, no house rules and no parameters for bots. The `deadline` must resign, and is "
            "three days unless it is set, and 14 at most."
        }
    )
    invite = _people(required=False)
    public = Switch(metadata={"description": "Whether it is listed. By default, only its link leads to it."})


class InviteSchema(RequestSchema):
    """Whom to invite."""

    invite = _people()


class FillSchema(RequestSchema):
    """The bot for a lobby's free seats."""

    bot = bot_name(required=True)


class LobbyQuerySchema(QuerySchema):
    after = digits("With `wait`: hold the request until the lobby is past this version.", -1)
    wait = seconds_to_wait()
