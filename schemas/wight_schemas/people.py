"""A person, and their list of games."""

from marshmallow import validate

from wight_schemas import names
from wight_schemas.common import moment
from wight_schemas.game.fields import GameSchema, RequestSchema, flag, listing, nested, number, text
from wight_schemas.games import GameSummarySchema


class PersonNameSchema(RequestSchema):
    """What a person is called. It need not be unique."""

    name = names.name("Their name as a player, in the games that lobbies start.", required=True)


class PersonSchema(GameSchema):
    """A person."""

    id = text("Not a secret. Seats and lobbies show it.")
    name = text()
    created_at = moment("When they were created.")
    devices = number("How many tokens they have.")


class CreatedPersonSchema(PersonSchema):
    """A new person, with their first token."""

    token = text("It acts for each seat that they hold, and is shown only once.")


class QrCodeSchema(RequestSchema):
    """What a QR code is to say."""

    link = text("Such as one that signs another device in.", validate=validate.Length(1, 400))


class PersonalGameSchema(GameSummarySchema):
    """One of a person's games, as it is now."""

    your_turn = flag("Whether it waits for a seat that you hold, and that no bot plays.")
    seats = listing(number(), "The seats that you hold, counted from 0.")
    host = flag("Whether you are its host.")


class PersonalGamesSchema(GameSchema):
    """One page of a person's games, newest first."""

    games = listing(nested(PersonalGameSchema))
    next = text("The `cursor` of the next page; null on the last.", allow_none=True)
