"""The name of a person, and the link of a QR code."""

from marshmallow import validate

from wight_schemas import names
from wight_schemas.common import Switch
from wight_schemas.game.fields import RequestSchema, text

SECRET = validate.Length(1, 255)
MAX_DESCRIPTION_LENGTH = 200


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


class PresenceSchema(RequestSchema):
    """What a bot says of itself."""

    description = names.name("A line for those who look for an opponent.", MAX_DESCRIPTION_LENGTH, allow_none=True)
    online = Switch(metadata={"description": "False if it is about to stop. By default, true."})


class SignInSchema(RequestSchema):
    """A code that signs a device in."""

    code = text("That of a sign-in link, or a recovery code. Case, spaces and dashes do not count.", validate=SECRET)
    device = names.name("What the list of devices is to call this one.")
    bring_games = Switch(
        metadata={"description": "False signs the request's own person out, and leaves them their games."}
    )


class NewSessionSchema(SignInSchema):
    """Who a browser is to be."""

    code = text("That of a sign-in link, or a recovery code.", required=False, validate=SECRET)
    token = text("A person's token or, with `game`, one of that game's.", required=False, validate=SECRET)
    game = names.any_id("The game of an invitation, with which a new person needs no API key.")
    name = names.name("For a new person, if they have chosen one.")


class QrCodeSchema(RequestSchema):
    """What a QR code is to say."""

    link = text("Such as one that signs another device in.", validate=validate.Length(1, 400))
