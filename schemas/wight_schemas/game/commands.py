"""The limits of a command's fields. Its name and its descriptions are those of its TypedDict."""

from collections.abc import Mapping
from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, validate

from wight_engine import types
from wight_engine.box.companies import SHARES
from wight_engine.commands import LARGEST_NUMBER, LONGEST_PATH, MOST_ROUTES
from wight_engine.types.notes import description, fields_of
from wight_engine.wording import joined, say
from wight_schemas.game.fields import (
    MAX_MONEY,
    CommandPartSchema,
    Ignored,
    flag,
    identifier,
    listing,
    nested,
    number,
    text,
    word,
)

COMMANDS: dict[str, Schema] = {}


def _schema(typed: type, /, **own: fields.Field[Any]) -> type[Schema]:
    for key, (_, notes) in fields_of(typed).items():
        if about := description(notes):
            own[key].metadata = {"description": about}
    schema = CommandPartSchema.from_dict(own, name=typed.__name__)
    schema.__doc__ = typed.__doc__
    return schema


def _command(typed: type, /, **own: fields.Field[Any]) -> None:
    (tag,) = get_args(fields_of(typed)["type"][0])
    COMMANDS[tag] = _schema(typed, type=text(validate=validate.Equal(tag)), **own)()


def _money(**options: Any) -> fields.Integer:
    return number("", 0, MAX_MONEY, **options)


RouteSchema = _schema(
    types.Route,
    train=identifier(),
    path=listing(identifier(), most=LONGEST_PATH),
    halts=number("", -LARGEST_NUMBER, LARGEST_NUMBER, required=False),
    counted=Ignored(),
    revenue=Ignored(),
    subsidy=Ignored(),
)

_command(types.PassCommand)
_command(types.BidCommand, amount=_money())
_command(types.BuyPrivateCommand, private=identifier())
_command(types.SellPrivateCommand, private=identifier())
_command(types.ExchangePrivateCommand, private=identifier())
_command(types.ParCommand, corporation=identifier(), price=_money())
_command(types.BuyShareCommand, corporation=identifier(), source=word("", types.ShareSource))
_command(types.SellSharesCommand, corporation=identifier(), count=number("", 1, SHARES))
_command(types.LayTileCommand, hex=identifier(), tile=identifier(), rotation=number("", 0, 5))
_command(types.PlaceTokenCommand, stop=identifier())
_command(
    types.RunRoutesCommand,
    routes=listing(nested(RouteSchema), most=MOST_ROUTES),
    revenue=Ignored(),
    subsidy=Ignored(),
    exact=Ignored(),
)
_command(types.DividendCommand, kind=word("", types.DividendKind))
_command(
    types.BuyTrainCommand,
    train=identifier(),
    seller=identifier(required=False),
    price=_money(required=False),
    discarded=flag("", required=False),
)
_command(types.AcceptCommand)
_command(types.DeclineCommand)
_command(types.DiscardTrainCommand, train=identifier())


class CommandField(fields.Field[dict[str, Any]]):
    """One decision of whoever is to act."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        if not isinstance(value, dict):
            raise ValidationError(say("Not an object."))
        tag = value.get("type")
        if not isinstance(tag, str) or tag not in COMMANDS:
            raise ValidationError({"type": [say("Must be one of: {choices}.", choices=joined(COMMANDS, ", "))]})
        return COMMANDS[tag].load(value)
