"""The server has no route and no error that the OpenAPI document lacks."""

import re
from pathlib import Path

from tests.api.caller import openapi
from wight_api.app import create_app
from wight_schemas.problems import PROBLEMS
from wight_service.settings import Settings

ROOT = Path(__file__).parents[2]


def test_every_route_but_the_pages_is_in_the_openapi_document():
    rules = [
        rule.rule for rule in create_app(Settings()).url_map.iter_rules() if not rule.endpoint.startswith("pages.")
    ]
    assert {re.sub(r"<\w+:(\w+)>", r"{\1}", rule) for rule in rules} == set(openapi()["paths"])


def test_every_code_that_the_server_raises_is_a_known_one():
    source = "".join(file.read_text() for package in ("api", "service") for file in (ROOT / package).rglob("*.py"))
    raised = set(re.findall(r'\b(?:Refusal|Unavailable|problem)\(\s*"(\w+)"', source))
    assert "stale_version" in raised
    assert raised <= set(PROBLEMS)
