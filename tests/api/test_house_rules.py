"""House rules go wherever a hosted game or batch goes."""

import json
from urllib.parse import quote

import pytest

import wight
from tests.api.caller import Table, problem
from tests.service.hosting import work

RULES = {"starting_cash": {"2": 900}, "trains": {"3+2": {"price": 280}}}
NEW = {"players": ["Ann", "Bob"], "options": ["site_rules"], "house_rules": RULES}


@pytest.fixture
def table(api):
    table = Table(api, api.post("/v1/games", NEW).json)
    table.send(0, {"type": "bid", "amount": 20})
    return table


def test_another_process_a_fork_and_an_import_play_by_them(api, api_with, table):
    file = api.get(f"{table.path}/export")
    assert (file.json["version"], file.json["house_rules"]) == (2, RULES)
    copies = [api.post(f"{table.path}/forks", {}).json, api.post("/v1/imports", data=file.data).json]
    for game_id in (table.id, *(copy["id"] for copy in copies)):
        game = api_with().get(f"/v1/games/{game_id}").json
        assert (game["house_rules"], game["version"], game["state"]["players"]["Ann"]["cash"]) == (RULES, 1, 900)


def test_a_frontend_reads_the_games_own_numbers(api, table):
    own = api.get(f"{table.path}/components").json
    assert own == api.get(f"/v1/components?options=site_rules&house_rules={quote(json.dumps(RULES))}").json
    assert [parts["trains"]["3+2"]["price"] for parts in (own, api.get("/v1/components").json)] == [280, 300]


def test_18xx_games_cannot_take_them(api, table):
    assert problem(api.get(f"{table.path}/export?format=18xx")) == (422, "export_has_house_rules")


def test_the_workers_play_a_batch_by_them(api):
    plan = {"games": 1, "bots": ["greedy", "random"]}
    path = api.post("/v1/batches", plan | {"house_rules": RULES}).headers["Location"]
    work(api.service)
    line = json.loads(api.get(f"{path}/results").data)
    assert line == wight.play_game(wight.Batch(**plan, house_rules=RULES), 0) != wight.play_game(wight.Batch(**plan), 0)
    assert api.get(path).json["house_rules"] == RULES


def test_bad_ones_are_refused_by_name(api):
    bad = {"house_rules": {"trains": {"3+2": {"cost": 280}}}}
    for response in (
        api.post("/v1/games", NEW | bad),
        api.post("/v1/batches", {"games": 1, "bots": ["random"] * 2} | bad),
        api.get(f"/v1/components?house_rules={quote(json.dumps(bad['house_rules']))}"),
    ):
        assert (problem(response), "'cost' in `trains.3+2`" in response.json["detail"]) == (
            (422, "bad_house_rules"),
            True,
        )
    assert problem(api.get("/v1/components?house_rules={")) == (422, "invalid_request")
