"""The comparisons with the release notice a break, and let an addition pass."""

import pytest

from tests.release.comparing import broken_calls, broken_requests, http_facts, losses


def test_stored_data_may_gain_fields_and_lose_nothing():
    old = {"seats": [{"bot": None}], "version": 3}
    assert losses(old, {"seats": [{"bot": None, "metadata": {}}], "version": 3}) == []
    assert losses(old, {"seats": [{}], "version": 4}) == ["/seats/0/bot is gone", "/version was 3, and is 4"]
    assert losses(old, {"seats": [], "version": 3})


def parameters(text):
    pairs = (word.partition("=")[::2] for word in text.split())
    return [{"name": n, "kind": "POSITIONAL_OR_KEYWORD", "required": not d, "default": d or None} for n, d in pairs]


@pytest.mark.parametrize(
    ("today", "broken"),
    [
        ("game seed=0 rules=None", []),
        ("game", ["seed is gone"]),
        ("game rules=None seed=0", ["seed has moved"]),
        ("game seed=1", ["seed has another default"]),
        ("game seed=0 rules", ["rules is now required"]),
    ],
)
def test_a_function_may_gain_only_optional_arguments_at_its_end(today, broken):
    assert list(broken_calls(parameters("game seed=0"), parameters(today))) == broken


def facts(*names, required=()):
    schema = {"properties": {name: {"type": "string"} for name in names}, "required": required}
    post = {"requestBody": {"content": {"json": {"schema": {"$ref": "#/Body"}}}}, "responses": {}}
    return set(http_facts({"paths": {"/games": {"post": post}}, "Body": schema}))


def test_a_request_may_gain_only_optional_fields():
    old = facts("players", required=["players"])
    assert broken_requests(old, facts("players", "name")) == []
    assert broken_requests(old, facts("name")) == [
        "POST /games takes json .players",
        "POST /games takes json .players may be string",
    ]
    assert broken_requests(old, facts("players", "name", required=["name"])) == [
        "newly: POST /games takes json  requires name"
    ]


def test_an_answer_may_be_described_for_each_type_apart_but_keeps_its_fields():
    old = {"GET /job answers 200 .id", "GET /job answers 200 .result"}
    new = {"GET /job answers 200 (best_run).id", "GET /job answers 200 (best_run).error"}
    assert broken_requests(old, new) == ["GET /job answers 200 .result"]
