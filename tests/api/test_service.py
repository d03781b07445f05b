import logging
import re

from tests.api.caller import openapi, problem
from tests.service.hosting import PASS
from wight_engine import Game


def metric(api, line):
    found = re.search(rf"^{re.escape(line)} (\S+)$", api.get("/metrics").text, re.MULTILINE)
    return float(found[1]) if found else 0


def test_the_components_follow_the_options_and_name_the_bots(api):
    whole, small = api.get("/v1/components"), api.get("/v1/components?options=two_player_map,site_rules").json
    assert small["hexes"] != whole.json["hexes"]
    assert {"random", "greedy"} <= set(small["bots"])
    assert api.get("/v1/components", headers={"If-None-Match": whole.headers["ETag"]}).status_code == 304
    assert problem(api.get("/v1/components?options=magic")) == (422, "invalid_request")


def test_a_games_components_have_its_own_rules_for_players(api):
    game = api.post("/v1/games", {"players": ["Ann", "Bob"], "house_rules": {"bank": 4321}}).json
    assert "£4,321" in str(api.get(f"/v1/games/{game['id']}/components").json["rulebook"])


def test_the_metrics_count_commands_refusals_latency_and_owed_work(api):
    names = [
        'wight_commands_total{by="seat"}',
        'wight_refusals_total{code="stale_version"}',
        'wight_request_seconds_count{method="POST",route="/v1/games/{game_id}/commands",status="201"}',
        'wight_flags{queue="games"}',
        'wight_queue_depth{queue="bots"}',
    ]
    before = [metric(api, name) for name in names]
    api.game(to=3).send(0, PASS)
    api.service.database.client.lpush("bots", "a task", "another")
    assert [metric(api, name) - was for name, was in zip(names, before, strict=True)] == [3, 1, 3, 1, 2]


def test_a_request_keeps_a_sane_id_and_is_given_one_otherwise(api):
    assert api.get("/healthz", headers={"X-Request-ID": "trace-1"}).headers["X-Request-ID"] == "trace-1"
    assert re.fullmatch("[0-9a-f]{16}", api.get("/healthz", headers={"X-Request-ID": "<b>"}).headers["X-Request-ID"])


def test_no_token_key_or_game_id_reaches_the_log(api_with, caplog):
    caplog.set_level(logging.DEBUG)
    key = "club-secret-000001"
    game = api_with(api_keys=(("club", key),)).game(to=2, key=key)
    game.send(0, PASS, key=key)
    logged = " ".join(str(vars(record)) for record in caplog.records)
    assert "stale_version" in logged
    assert not any(secret in logged for secret in (key, game.id, game.host, *game.seats.values()))


def test_a_fault_is_logged_and_answered_without_its_details(api, caplog, monkeypatch):
    game = api.game()
    monkeypatch.setattr(Game, "view", lambda _: {}["a secret"])
    response = api.app.test_client().get(game.path)
    assert problem(response) == (500, "internal_error")
    assert "a secret" in caplog.text
    assert "a secret" not in response.text


def test_the_page_and_the_docs_come_from_this_server_alone(api):
    for path in ("/", "/docs"):
        with api.get(path) as page:
            assert "default-src 'none'; script-src 'self';" in page.headers["Content-Security-Policy"]
            linked = re.findall(r'<(?:script|link)[^>]* (?:src|href)="([^"]+)"', page.text)
        assert linked
        for link in linked:
            with api.get("/" + link.lstrip("/")) as found:
                assert (found.status_code, found.headers["Cache-Control"]) == (200, "no-cache")


def test_the_openapi_document_has_a_schema_for_every_command_offer_and_event():
    schemas = openapi()["components"]["schemas"]
    assert openapi()["openapi"].startswith("3.1")
    assert all(len(schemas[union]["oneOf"]) > 10 for union in ("Command", "Offer", "Event"))
    assert all(reference in schemas for reference in re.findall(r"#/components/schemas/(\w+)", str(openapi())))


def test_the_document_lists_the_installed_bots_wherever_a_request_names_one(api):
    schemas, installed = (
        api.get("/openapi.json").json["components"]["schemas"],
        [*api.get("/v1/components").json["bots"]],
    )
    assert schemas["NewBatch"]["properties"]["bots"]["items"]["anyOf"][0]["enum"] == installed
    assert schemas["NewGame"]["properties"]["bots"]["additionalProperties"]["anyOf"][0]["enum"] == installed
    assert schemas["SeatChange"]["properties"]["bot"]["anyOf"][0]["enum"] == [*installed, None]
    assert "from 1 to 10000" in schemas["SeatChange"]["properties"]["bot"]["anyOf"][1]["description"]


def test_an_empty_list_of_options_is_taken_and_the_document_says_so(api):
    assert api.get("/v1/components?options=").json == api.get("/v1/components").json
    options = openapi()["paths"]["/v1/components"]["get"]["parameters"][0]
    assert options["allowEmptyValue"] is True
