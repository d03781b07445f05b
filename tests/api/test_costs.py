"""Nothing costly happens before a request is counted, and what follows is bounded."""

import re

import pytest

from tests.api.caller import problem
from wight_api.app import DOCUMENTED

OPERATIONS = [operation for routes in DOCUMENTED for operation in routes.operations]


def test_only_what_must_answer_without_redis_is_uncounted():
    uncounted = {operation.rule for operation in OPERATIONS if not operation.rate}
    assert uncounted == {"/v1/components", "/v1/limits", "/healthz", "/readyz", "/metrics"}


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
