"""Requests as programs in other languages write them, knowing only the routes and their fields."""

import io
import json

import pytest

from tests.api.caller import problem
from tests.recordings import recording_path
from tests.service.hosting import FIRST_RUN, replayed

ONCE = {"Idempotency-Key": "5f0c2b1e7d94a3c6"}
BID = {"type": "bid", "amount": 10}


def upload(api, headers=None, **files):
    form = {name: (io.BytesIO(data), "my game.json") for name, data in files.items()}
    return api.post("/v1/imports", data=form | {"note": "hello"}, content_type="multipart/form-data", headers=headers)


@pytest.mark.parametrize(
    ("method", "path", "body", "optional", "status"),
    [
        ("POST", "/v1/games", {"players": ["Ann", "Bob"]}, "options bots", 201),
        ("POST", "/v1/batches", {"games": 1, "bots": ["random"] * 2}, "options seed first start at", 202),
        ("POST", "{}/forks", {}, "at bots", 201),
        ("POST", "{}/commands", {"version": 0, "command": BID}, "stamp", 201),
        ("POST", "{}/previews", {"version": 0, "commands": []}, "stamp", 200),
        ("POST", "{}/jobs", {"type": "nationalisation"}, "goal corporation version stamp", 202),
        ("PUT", "{}/seats/0/orders", {}, "pass_when_forced run pass_stock_round buy_until_floated", 200),
    ],
)
def test_an_optional_field_may_be_null(api, method, path, body, optional, status):
    game = api.game()
    token = game.seats[game.read()["players"][0]]
    sent = api.request(method, path.format(game.path), body | dict.fromkeys(optional.split()), token=token)
    assert sent.status_code == status, sent.json


@pytest.mark.parametrize("kind", ["buy_train", "run_routes"])
def test_a_command_with_nulls_is_the_command_without_them(api, kind):
    game = api.game()
    version, command = next(
        (n, line["command"]) for n, line in enumerate(game.lines[1:]) if line["command"]["type"] == kind
    )
    game.play_to(version)
    if kind == "buy_train":
        padded = command | {"seller": None, "price": None}
    else:
        command = command | {"routes": [{key: route[key] for key in ("train", "path")} for route in command["routes"]]}
        padded = command | {"routes": [route | {"halts": None} for route in command["routes"]]}
    assert [game.send(version, each).status_code for each in (padded, command)] == [201, 200]
    assert game.read(f"/log?after={version}")["entries"][0]["command"] == command


def test_a_required_or_unknown_field_may_not_be_null(api):
    assert set(api.post("/v1/games", {"players": None, "colour": None}).json["errors"]) == {"players", "colour"}


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [("previews", {"commands": []}, 200), ("quotes", {"routes": []}, 200), ("jobs", {"type": "best_run"}, 202)],
)
def test_a_question_about_a_past_version_may_name_its_stamp(api, route, body, status):
    game = api.game(to=FIRST_RUN + 1)
    past, latest = game.read(f"?version={FIRST_RUN}"), game.read()
    right, wrong = (
        api.post(f"{game.path}/{route}", body | {"version": FIRST_RUN, "stamp": at["stamp"]}) for at in (past, latest)
    )
    assert (right.status_code, problem(wrong)) == (status, (409, "stale_version"))
    assert (wrong.json["version"], wrong.json["stamp"]) == (latest["version"], latest["stamp"])


def test_every_game_in_an_answer_has_you_and_hints(api):
    game = api.game()
    preview = api.post(f"{game.path}/previews?hints=true", {"version": 0, "commands": [BID]}, token=game.host).json
    abandoned = api.patch(f"{game.path}?hints=true", {"status": "abandoned"}, token=game.host).json
    for answer in (preview, abandoned):
        assert (answer["you"]["host"], len(answer["hints"])) == (True, len(answer["legal"]))


def test_a_repeated_creation_may_write_its_json_differently(api):
    body = {"players": ["Zoë", "Bob"], "options": []}
    first = api.post("/v1/games", data=json.dumps(body), headers=ONCE)
    again = api.post("/v1/games", data=json.dumps(body, indent=2, sort_keys=True, ensure_ascii=False), headers=ONCE)
    assert again.json["id"] == first.json["id"]


def test_a_file_may_come_in_a_form_and_be_repeated_with_another_boundary(api):
    data = recording_path("worked-example").read_bytes()
    first, again = upload(api, ONCE, file=data).json, upload(api, ONCE, game=data).json
    assert (again["id"], first["state"]) == (first["id"], replayed("worked-example", 51).view())


def test_a_form_must_be_whole_and_hold_one_file(api):
    broken = api.post("/v1/imports", data=b"--x\r\nContent-Dispo", content_type="multipart/form-data; boundary=x")
    for response in (upload(api), upload(api, one=b"{}", two=b"{}"), broken):
        assert problem(response) == (400, "unreadable_request")


def test_an_empty_cursor_is_the_first_page(api):
    game = api.game()
    assert [each["id"] for each in api.get("/v1/games?cursor=").json["games"]] == [game.id]
