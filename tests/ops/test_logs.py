import contextvars
import json
import logging
import sys

import pytest

from wight_service.logs import LineFormatter, request_id

SECRET = "correct-horse-battery"


def written(message, *, as_json=True, secrets=(), exc_info=None, **extra):
    record = logging.makeLogRecord({"name": "api", "levelname": "INFO", "msg": message, "exc_info": exc_info, **extra})
    return LineFormatter(as_json, secrets).format(record)


def test_a_line_is_json_with_the_request_id_and_the_extra_fields():
    context = contextvars.copy_context()
    context.run(request_id.set, "r-1")
    line = json.loads(context.run(written, "moved", game="g", version=3))
    assert line.pop("time").endswith("+00:00")
    assert line == {
        "level": "info",
        "logger": "api",
        "message": "moved",
        "game": "g",
        "version": 3,
        "request_id": "r-1",
    }


@pytest.mark.parametrize(
    "text",
    [
        f"Authorization: Bearer {SECRET}",
        str({"X-API-Key": SECRET}),
        f"GET /v1/games?token={SECRET}&x=1",
        f"GET /v1/games/wt_{SECRET}",
        f"redis://user:{SECRET}@host/0",
        f"redis+sentinel://host/g?sentinel_password={SECRET}",
    ],
)
def test_what_looks_like_a_secret_is_hidden_in_messages_fields_and_tracebacks(text):
    try:
        raise ValueError(text)
    except ValueError:
        line = written(text, detail=text, exc_info=sys.exc_info())
    assert SECRET not in line and line.count("[hidden]") == 3


def test_a_configured_key_is_hidden_wherever_it_stands():
    context = contextvars.copy_context()
    context.run(request_id.set, SECRET)
    line = json.loads(context.run(written, f"/{SECRET}/", secrets=[SECRET]))
    assert (line["message"], line["request_id"]) == ("/[hidden]/", "[hidden]")


@pytest.mark.parametrize("as_json", [True, False])
def test_a_users_text_can_neither_forge_a_line_nor_steer_a_terminal(as_json):
    line = written("Ann\n\x1b[2J\ud800", as_json=as_json, player="Bob\r\n", count=10**30)
    assert line.isprintable()
