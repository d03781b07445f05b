"""The document says all that the routes declare. `caller.py` holds every answer in the other tests to it."""

from pathlib import Path

import pytest

import wight
from tests.api.caller import fits, openapi, problem
from wight.batches.play import error_line, play_game
from wight_api.app import DOCUMENTED
from wight_schemas.problems import PROBLEMS

DECLARED = {operation.view.__name__: operation for routes in DOCUMENTED for operation in routes.operations}


def described(name):
    operations = (each for item in openapi()["paths"].values() for key, each in item.items() if key != "parameters")
    return next(each for each in operations if each["operationId"] == name)


def parameters(name, where):
    return [each["name"] for each in described(name).get("parameters", []) if each["in"] == where]


@pytest.mark.parametrize("name", DECLARED)
def test_an_operation_has_a_summary_and_every_query_parameter(name):
    query = DECLARED[name].query
    assert described(name)["summary"]
    assert parameters(name, "query") == list(query.fields if query else ())


@pytest.mark.parametrize("name", ["read_game", "read_components"])
def test_a_conditional_read_documents_its_headers(name):
    assert parameters(name, "header") == ["If-None-Match"]
    assert all("ETag" in described(name)["responses"][status]["headers"] for status in ("200", "304"))


def test_a_body_is_required_only_if_one_of_its_fields_is():
    assert described("create_game")["requestBody"]["required"]
    assert not described("fork_game")["requestBody"]["required"]


def test_the_document_names_a_server_and_needs_no_credentials_by_default():
    assert (openapi()["servers"], openapi()["security"]) == ([{"url": "/"}], [])


def test_the_codes_of_problems_are_listed():
    assert openapi()["components"]["schemas"]["ProblemCode"]["enum"] == list(PROBLEMS)


def test_every_component_of_the_release_keeps_its_name():
    released = (Path(__file__).parents[1] / "fixtures" / "released-components.txt").read_text().split()
    assert [name for name in released if name not in openapi()["components"]["schemas"]] == []


def test_these_tests_would_notice_an_unknown_field_word_or_event():
    change = {"game": "a", "version": 1, "status": "active", "to_act": None}
    result = {"reason": "bank", "scores": {}, "winners": []}
    for name, value, unknown in [
        ("Change", change, {"more": 1}),
        ("Result", result, {"reason": "flood"}),
        ("Event", {"type": "building_closed", "text": ""}, {"type": "flood"}),
    ]:
        assert (fits(name, value), fits(name, value | unknown)) == (True, False)


@pytest.mark.parametrize(
    ("accept", "media"),
    [("*/*", "image/svg+xml"), ("image/*,*/*;q=0.8", "image/svg+xml"), ("text/plain", "text/plain")],
)
def test_a_picture_comes_under_a_plain_type_if_that_is_asked_for(api, accept, media):
    answer = api.get(f"{api.game().path}/board.svg", headers={"Accept": accept})
    assert (answer.mimetype, answer.text[:4]) == (media, "<svg")


@pytest.mark.parametrize("bots", [dict.fromkeys("ABCDE", "random"), {"": "random"}])
def test_the_document_and_the_server_refuse_the_same_bots(api, bots):
    body = {"players": ["A", "B"], "bots": bots}
    assert not fits("NewGame", body)
    assert problem(api.post("/v1/games", body)) == (422, "invalid_request")


def test_a_jobs_type_says_what_its_result_is(api):
    job = api.post(f"{api.game().path}/jobs", {"type": "nationalisation"}).json
    forecast = {"hypothetical": True, "rounds": [], "scores": {}, "winners": []}
    assert fits("Job", job | {"result": forecast})
    assert fits("Job", job | {"type": "best_run"})
    assert not fits("Job", job | {"type": "best_run", "result": forecast})


def test_options_are_split_at_commas_and_may_be_repeated(api):
    both = api.get("/v1/components?options=two_player_map,site_rules").json
    assert both == api.get("/v1/components?options=two_player_map&options=site_rules").json
    assert both != api.get("/v1/components").json
    assert "options.1" in api.get("/v1/components?options=site_rules,").json["errors"]


@pytest.mark.parametrize(
    ("format", "own", "other"), [("wight", "WightFile", "SiteExport"), ("18xx", "SiteExport", "WightFile")]
)
def test_an_export_fits_the_schema_of_its_format_and_can_be_imported_as_json(api, format, own, other):
    file = api.get(f"{api.game(to=12).path}/export?format={format}").json
    assert (fits(own, file), fits(other, file)) == (True, False)
    assert api.post("/v1/imports", file).json["version"] == 12


def test_a_finished_and_a_failed_game_of_a_batch_fit_their_schema():
    batch = wight.Batch(games=1, bots=["random"] * 2)
    assert fits("BatchResult", play_game(batch, 0))
    assert fits("BatchResult", error_line(batch, 0, "crashed"))
