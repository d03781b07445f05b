"""The feed of changes, webhooks, and the notices that they send."""

import re
from typing import get_args
from urllib.parse import urlsplit

from marshmallow import ValidationError, fields, validate

from wight.types import ChangeStatus, DeliveryError, GameStatus, WebhookEvent, WebhookFormat
from wight_schemas.common import QuerySchema, moment, seconds_to_wait, version_number
from wight_schemas.game.fields import GameSchema, RequestSchema, flag, listing, nested, number, player, text, word

MAX_URL_LENGTH = 2000
CURSOR_PATTERN = "^([A-Za-z0-9_-]{8})+$"
URL_PATTERN = r"^https?://([A-Za-z0-9_.-]+|\[[0-9A-Fa-f:.]+\])(:[0-9]{1,5})?([/?][!-~]*)?$"


class WholeMatch(validate.Regexp):
    """Python's `$` would let a line break follow."""

    def __call__(self, value: str) -> str:  # type: ignore[override]
        if not re.fullmatch(str(self.regex.pattern), value):
            raise ValidationError(self.error)
        return value


def _check_url(url: str) -> None:
    try:
        if re.fullmatch(URL_PATTERN, url) and urlsplit(url).port == 0:
            raise ValueError
    except ValueError:
        raise ValidationError("Its host or port cannot be one.") from None


class ChangesQuerySchema(QuerySchema):
    after = text(
        "The `next` of an earlier answer, or the id of an event.",
        required=False,
        validate=WholeMatch(CURSOR_PATTERN, error="Not a cursor of this feed."),
    )
    wait = seconds_to_wait()


class ChangeSchema(GameSchema):
    """A game as one change left it. A change of its seats, name, metadata or status repeats the version."""

    game = text("The game's id.")
    version = version_number("Its latest version.")
    status = word("", ChangeStatus)
    to_act = player("Whose turn it is, if the game is active.", allow_none=True)
    stand_ins = listing(text(), "The late players for whom a bot plays, if there are any.", required=False)


class ChangesSchema(GameSchema):
    """A page of the feed."""

    changes = listing(nested(ChangeSchema), "Each game's changes are in the order in which they were made.")
    next = text("Send it as `after` to get what follows.")


class NewWebhookSchema(RequestSchema):
    """Where to send notices, and which."""

    url = text(
        "A public `http` or `https` address, with no user name or password.",
        validate=[
            validate.Length(max=MAX_URL_LENGTH),
            WholeMatch(URL_PATTERN, error="Must be an http or https URL in ASCII, with no user name or password."),
            _check_url,
        ],
    )
    events = listing(
        word("", WebhookEvent),
        "`turn` includes `reminder` and `stand_in`. If none is named: `turn` and `finished`.",
        len(get_args(WebhookEvent)),
        required=False,
    )
    format = word("By default, `json`.", WebhookFormat, required=False)


class WebhookSchema(GameSchema):
    """A receiver of notices about the games of an API key or a person."""

    id = text()
    url = text()
    events = listing(word("", WebhookEvent))
    format = word("", WebhookFormat)
    active = flag("False once it is switched off, after lasting failure. Delete it, and make another.")
    failing_since = fields.DateTime(
        required=True, allow_none=True, metadata={"description": "The first failure since the last success."}
    )
    created_at = moment("When it was made.")


class CreatedWebhookSchema(WebhookSchema):
    """A new webhook."""

    secret = text("It signs the notices, as Standard Webhooks says. It is not shown again.")


class WebhooksSchema(GameSchema):
    """The caller's webhooks, oldest first."""

    webhooks = listing(nested(WebhookSchema))


class DeliverySchema(GameSchema):
    """One attempt to send a notice."""

    id = text("The notice's `webhook-id`, which is the same in each attempt.")
    event = word("", WebhookEvent)
    game = text("The game's id.")
    version = version_number("Its version at the time.")
    attempt = number("Counted from 1.")
    at = moment("When it began.")
    delivered = flag("Whether the receiver answered with a status from 200 to 299.")
    status = number("The receiver's HTTP status, if it answered.", allow_none=True)
    error = word("Why it did not answer.", DeliveryError, allow_none=True)


class DeliveriesSchema(GameSchema):
    """A webhook's latest attempts, newest first."""

    deliveries = listing(nested(DeliverySchema))


class NoticeDataSchema(GameSchema):
    """The game as it stood when the notice was sent."""

    game = text("The game's id.")
    name = text(allow_none=True)
    version = version_number("Its latest version.")
    status = word("", GameStatus)
    to_act = player("Whose turn it is, if the game is active.", allow_none=True)
    link = text("The game's page.")
    player = text("Only for `stand_in`: whose seat a bot has taken.", required=False)


class NoticeSchema(GameSchema):
    """What a webhook of the format `json` sends."""

    type = word("", WebhookEvent)
    timestamp = moment("When the game last changed.")
    data = nested(NoticeDataSchema)
