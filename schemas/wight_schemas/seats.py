"""A seat, its token and its standing orders."""

import re
import unicodedata

from marshmallow import ValidationError, fields, post_load, validate

from wight_engine import MAX_NAME_LENGTH, components
from wight_engine.types import GOALS, Json
from wight_schemas.common import Switch, bot_name
from wight_schemas.game.fields import GameSchema, RequestSchema, choice, text

# No control characters, line separators or overrides of the writing direction.
PRINTABLE = r"^[^\u0000-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]*$"


def _printable(name: str) -> None:
    if not re.fullmatch(PRINTABLE, name):
        raise ValidationError("Must have no control characters.")


def _is_blank(name: str | None) -> bool:
    """Whether it has only spaces and invisible characters, such as the zero-width space."""
    return name is not None and all(unicodedata.category(character) in ("Zs", "Cf") for character in name)


class SeatSchema(GameSchema):
    """Who sits in a seat."""

    player = text("The name in `players`, which never changes.")
    display_name = text("A name to show instead.", allow_none=True)
    bot = text("The bot that plays the seat.", allow_none=True)


class SeatChangeSchema(GameSchema):
    """A change to a seat. A field that is left out stays as it is."""

    display_name = fields.String(
        allow_none=True,
        validate=[validate.Length(max=MAX_NAME_LENGTH), _printable],
        metadata={"description": "Null or a blank name goes back to the player's name.", "pattern": PRINTABLE},
    )
    bot = bot_name("For the host: an installed bot, or null to hand the seat back.", allow_none=True)

    @post_load
    def _blank_name_is_none(self, change: Json, **_: object) -> Json:
        return change | {"display_name": None} if _is_blank(change.get("display_name")) else change


class TokenSchema(GameSchema):
    """A seat's new token. It is shown only once."""

    token = text()


class OrdersSchema(RequestSchema):
    """Standing orders: moves that the service makes for a seat. An order that is left out is off."""

    pass_when_forced = Switch(metadata={"description": "Pass when that is the only legal command."})
    run = choice("Make the best run for this goal.", GOALS, required=False)
    pass_stock_round = Switch(metadata={"description": "Pass every turn of this stock round, or of the next."})
    buy_until_floated = choice(
        "Buy a share of this corporation each turn until it floats.",
        components()["corporations"],
        required=False,
    )
