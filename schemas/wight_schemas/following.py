"""The requests of the feed of changes and of webhooks."""

import re
from typing import get_args
from urllib.parse import urlsplit

from marshmallow import ValidationError, validate

from wight.types import WebhookEvent, WebhookFormat
from wight_engine.wording import say
from wight_schemas.common import QuerySchema, WholeMatch, flag, seconds_to_wait
from wight_schemas.game.fields import RequestSchema, listing, text, word

MAX_URL_LENGTH = 2000
CURSOR_PATTERN = "^([A-Za-z0-9_-]{8})+$"
URL_PATTERN = r"^https?://([A-Za-z0-9_.-]+|\[[0-9A-Fa-f:.]+\])(:[0-9]{1,5})?([/?][!-~]*)?$"


def _check_url(url: str) -> None:
    try:
        if re.fullmatch(URL_PATTERN, url) and urlsplit(url).port == 0:
            raise ValueError
    except ValueError:
        raise ValidationError(say("Its host or port cannot be one.")) from None


class ChangesQuerySchema(QuerySchema):
    after = text(
        "The `next` of an earlier answer, or the id of an event.",
        required=False,
        validate=WholeMatch(CURSOR_PATTERN, error=say("Not a cursor of this feed.")),
    )
    wait = seconds_to_wait()
    invitations = flag("For server-sent events: also send invitations, as events of the type `invitation`.")


class NewWebhookSchema(RequestSchema):
    """Where to send notices, and which."""

    url = text(
        "A public `http` or `https` address, with no user name or password.",
        validate=[
            validate.Length(max=MAX_URL_LENGTH),
            WholeMatch(URL_PATTERN, error=say("Must be an http or https URL in ASCII, with no user name or password.")),
            _check_url,
        ],
    )
    events = listing(
        word("", WebhookEvent),
        "`turn` includes `reminder`, `stand_in`, `resigned` and `proposal`, and for a person's Discord or Slack also "
        "`invitation`. If none is named: `turn` and `finished`.",
        len(get_args(WebhookEvent)),
        required=False,
    )
    format = word("By default, `json`.", WebhookFormat, required=False)
