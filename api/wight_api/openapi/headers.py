"""The credentials and other headers that routes take and give, as OpenAPI describes them."""

from wight_api.access import MAX_IDEMPOTENCY_KEY
from wight_engine.types import Json

SECURITY_SCHEMES: dict[str, Json] = {
    "token": {"type": "http", "scheme": "bearer", "description": "A person's token, a seat's or the host's."},
    "page": {
        "type": "apiKey",
        "in": "header",
        "name": "Authorization",
        "description": "For the service's own page: `Session` and its address. Its cookie is then a person's token.",
    },
    "key": {
        "type": "apiKey",
        "in": "header",
        "name": "X-API-Key",
        "description": "Needed if the service has keys. It is the host of its own games.",
    },
}
# A route's `security` is a sum of these, and any one of them will do: `TOKEN + ANYONE` makes the token optional.
TOKEN: list[Json] = [{"token": []}]
KEY: list[Json] = [{"key": []}]
ANYONE: list[Json] = [{}]

IDEMPOTENCY_KEY: Json = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": (
        "A random value such as a UUID, as secret as a token. For 24 hours, repeating the request gives the same "
        "resource. If the value could be guessed, a repeat needs a person's token or, unless it creates a person, an "
        "API key."
    ),
    "schema": {"type": "string", "minLength": 1, "maxLength": MAX_IDEMPOTENCY_KEY},
}
IF_NONE_MATCH: Json = {
    "name": "If-None-Match",
    "in": "header",
    "description": "The `ETag` of an earlier answer. If nothing has changed since, the answer is a 304 with no body.",
    "schema": {"type": "string"},
}


def _answer_header(name: str, kind: str, description: str) -> Json:
    return {name: {"description": description, "required": True, "schema": {"type": kind}}}


LOCATION = _answer_header("Location", "string", "The path of the new resource.")
FILE_NAME = _answer_header("Content-Disposition", "string", "A name to save the file under.")
ETAG = _answer_header("ETag", "string", "Send it back as `If-None-Match`.")
RETRY_AFTER = _answer_header("Retry-After", "integer", "How many seconds to wait before trying again.")
