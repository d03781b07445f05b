"""A game's chat."""

import re

from marshmallow import ValidationError, validate

from wight_engine.wording import say
from wight_schemas.common import MAX_VERSION, QuerySchema, digits, seconds_to_wait
from wight_schemas.game.fields import RequestSchema, number, text

MAX_MESSAGE_LENGTH = 1000
# Lines and tabs, but no other control characters, and no overrides of the writing direction.
PRINTABLE_LINES = r"^[^\u0000-\u0008\u000b\u000c\u000e-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]*$"


def _readable(words: str) -> None:
    if not re.fullmatch(PRINTABLE_LINES, words):
        raise ValidationError(say("Must have no control characters but line breaks and tabs."))
    if words.isspace():
        raise ValidationError(say("Must not be blank."))


class NewMessageSchema(RequestSchema):
    """Something to say to the table."""

    text = text(
        validate=[validate.Length(1, MAX_MESSAGE_LENGTH), _readable],
        metadata={"description": "Plain text, which is not blank.", "pattern": PRINTABLE_LINES},
    )


class ReadMarkSchema(RequestSchema):
    """How far you have read."""

    id = number("The latest message that you have seen.", 0, MAX_VERSION)


class MessagesQuerySchema(QuerySchema):
    after = digits("Only messages past this id. By default, all that are kept.", load_default=0)
    wait = seconds_to_wait()
