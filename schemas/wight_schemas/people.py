"""The name of a person, and the link of a QR code."""

from marshmallow import validate

from wight_schemas import names
from wight_schemas.common import Switch
from wight_schemas.game.fields import RequestSchema, text


class PersonNameSchema(RequestSchema):
    """What a person is called. It need not be unique."""

    name = names.name("Their name as a player, in the games that lobbies start.", required=True)


class NewPersonSchema(PersonNameSchema):
    """A new person."""

    bot = Switch(metadata={"description": "Marks them as a program that plays. It cannot be changed later."})
    external_id = text(
        "With an API key: your own id for this user. The same key and id give the same person again, as they are.",
        required=False,
        validate=validate.Length(1, 255),
    )


class QrCodeSchema(RequestSchema):
    """What a QR code is to say."""

    link = text("Such as one that signs another device in.", validate=validate.Length(1, 400))
