"""Nothing costly happens before a request is counted, and what follows is bounded."""

import re

import pytest
from marshmallow import ValidationError

from tests.api.caller import Table, problem
from tests.people.someone import Someone
from tests.service.hosting import count_round_trips, work
from wight_api.app import DOCUMENTED
from wight_schemas.game.fields import MAX_FAULTS, between_items
from wight_schemas.games import NewGameSchema
from wight_schemas.moves import PreviewSchema
from wight_service.model.positions import Position
from wight_service.store.log import log

OPERATIONS = [operation for routes in DOCUMENTED for operation in routes.operations]


def test_only_what_must_answer_without_redis_is_uncounted():
    uncounted = {operation.rule for operation in OPERATIONS if not operation.rate}
    languages = {"/v1/languages", "/v1/languages/<language:code>"}
    assert uncounted == {"/v1/components", "/v1/limits", "/healthz", "/readyz", "/metrics", *languages}


def test_no_route_of_the_api_is_declared_past_the_counting(api):
    served = {rule.rule for rule in api.app.url_map.iter_rules() if rule.rule.startswith("/v1")}
    assert served <= {operation.rule for operation in OPERATIONS}


@pytest.mark.parametrize("rate", ["creations", "commands", "jobs", "reads"])
def test_a_request_is_counted_before_its_body_query_or_game_is_looked_at(api_with, rate):
    api = api_with(rate_limits="on", **{f"rate_{rate}": 1})
    for number, operation in enumerate(each for each in OPERATIONS if each.rate == rate):
        path = re.sub("<.*?>", "0", re.sub("<id:.*?>", "a" * 32, operation.rule)) + "?version=x&hints=x"
        first, second = (api.request(operation.method, path, data="{", address=f"192.0.2.{number}") for _ in range(2))
        assert first.status_code != 429
        assert problem(second) == (429, "rate_limited"), path


def test_validation_stops_at_the_faults_that_it_reports(api):
    steps = []
    token = between_items.set(lambda: steps.append(None))
    wrong = {"type": "run_routes", "routes": [{"train": "2+1", "path": [0] * 30}] * 4}
    with pytest.raises(ValidationError):
        PreviewSchema().load({"version": 0, "commands": [wrong] * 100})
    between_items.reset(token)
    assert 0 < len(steps) <= MAX_FAULTS
    refused = api.post(f"{api.game().path}/previews", {"version": 0, "commands": [wrong] * 100})
    assert list(refused.json["errors"]) == [f"commands.0.routes.0.path.{index}" for index in range(MAX_FAULTS)]


@pytest.mark.parametrize(
    "extra", [dict.fromkeys(map(str, range(5000))), {"bots": dict.fromkeys(map(str, range(5000)))}]
)
def test_thousands_of_wrong_keys_are_not_each_looked_at(extra):
    with pytest.raises(ValidationError) as raised:
        NewGameSchema().load({"players": ["Ann", "Bob"], **extra})
    assert len(str(raised.value.messages)) < 500


def test_a_version_that_was_undone_is_not_played_from_the_start_again(api, monkeypatch):
    monkeypatch.setattr(log, "BLOCK", 10)
    game = api.game(to=45)
    expected = {version: game.read(f"?version={version}")["state"] for version in (44, 43, 25)}
    api.post(f"{game.path}/rewinds", {"version": 45, "to": 0}, token=game.host)
    fork = Table(api, api.post(f"{game.path}/forks").json)
    played, replay = [], Position.replay
    monkeypatch.setattr(Position, "replay", lambda self, entry: played.append(entry.version) or replay(self, entry))
    assert fork.read("?version=44")["state"] == expected[44]
    played.clear()
    assert {version: fork.read(f"?version={version}")["state"] for version in expected} == expected
    assert played == [*range(40, 44), *range(20, 26)]


def test_a_persons_move_in_an_uncached_game_takes_three_round_trips_with_its_rate(api_with, monkeypatch):
    ann = Someone(api := api_with(rate_limits="on", cached_games=1))
    game = api.game(token=ann.token, to=1)
    api.game()
    work(api.service)
    trips = count_round_trips(api.service, monkeypatch)
    assert ann.post(f"{game.path}/commands", {"version": 1, "command": {"type": "pass"}}).status_code == 201
    assert len(trips) == 3
