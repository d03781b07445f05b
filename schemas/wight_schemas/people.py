"""The name of a person, and the link of a QR code."""

from marshmallow import validate

from wight_schemas import names
from wight_schemas.game.fields import RequestSchema, text


class PersonNameSchema(RequestSchema):
    """What a person is called. It need not be unique."""

    name = names.name("Their name as a player, in the games that lobbies start.", required=True)


class QrCodeSchema(RequestSchema):
    """What a QR code is to say."""

    link = text("Such as one that signs another device in.", validate=validate.Length(1, 400))
