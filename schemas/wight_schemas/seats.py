"""A seat, its token and its standing orders."""

from marshmallow import fields, validate

from wight_engine import box_contents
from wight_engine.types import GOALS
from wight_engine.wording import say
from wight_schemas import names
from wight_schemas.common import Switch, bot_name
from wight_schemas.game.fields import GameSchema, RequestSchema, choice, text


class SeatChangeSchema(GameSchema):
    """A change to a seat. A field that is left out stays as it is."""

    display_name = names.name("Null or a blank name goes back to the player's name.", allow_none=True)
    bot = bot_name("For the host: an installed bot, or null to hand the seat back.", allow_none=True)
    stand_in = fields.Raw(
        allow_none=True,
        validate=validate.Equal(None, error=say("Must be null: only a deadline seats a stand-in.")),
        metadata={"description": "Null says that the player is back.", "type": "string", "enum": [None]},
    )
    metadata = names.metadata(allow_none=True)


class ClaimSchema(RequestSchema):
    """The proof that a seat is yours."""

    token = text("The seat's token.", validate=validate.Length(1, 255))
    alongside = Switch(metadata={"description": "Leave the seat's holder and its standing orders as they are."})


class HostClaimSchema(RequestSchema):
    """The proof that you are the host."""

    token = text("The host's token.", validate=validate.Length(1, 255))


class HolderSchema(RequestSchema):
    """Who is to hold a seat."""

    person = names.any_id("The id of a person whom the API key made.", required=True)


class OrdersSchema(RequestSchema):
    """Standing orders: moves that the service makes for a seat. An order that is left out is off."""

    pass_when_forced = Switch(metadata={"description": "Pass when that is the only legal command."})
    run = choice("Make the best run for this goal.", GOALS, required=False)
    pass_stock_round = Switch(metadata={"description": "Pass every turn of this stock round, or of the next."})
    buy_until_floated = choice(
        "Buy a share of this corporation each turn until it floats.",
        box_contents()["corporations"],
        required=False,
    )
