import gzip
import json

import pytest

from tests.api.caller import Table, problem
from tests.recordings import recording, recording_path
from tests.service.hosting import FIRST_RUN, PASS, SECOND_STOCK_ROUND, all_keys, replayed

ONCE = {"Idempotency-Key": "5f0c2b1e7d94a3c6"}


def rewind(game, version, to, token):
    return game.api.post(f"{game.path}/rewinds", {"version": version, "to": to}, token=token)


def test_you_says_where_undo_and_redo_lead(api):
    game = api.game(to=SECOND_STOCK_ROUND)
    token = game.seats["S1"]
    assert game.read(token=token)["you"] == {
        "host": False,
        "seat": 2,
        "player": "S1",
        "seats": [2],
        "undo_to": 39,
        "redo_to": None,
    }
    assert game.read(token=game.seats["S2"])["you"]["undo_to"] is None
    undone = rewind(game, 40, 39, token)
    assert (undone.status_code, undone.json["version"], undone.json["you"]["redo_to"]) == (201, 41, 40)
    assert rewind(game, 40, 39, token).status_code == 200
    assert rewind(game, 41, 40, token).json["state"] == replayed("worked-example", 40).view()
    assert [(entry["kind"], entry["parent"]) for entry in game.read("/log?after=40")["entries"]] == [
        ("rewind", 39),
        ("rewind", 40),
    ]


def test_a_rewind_is_refused_for_the_same_reasons_as_a_command(api):
    game = api.game(to=2)
    assert problem(rewind(game, 2, 1, None)) == (401, "token_required")
    assert problem(rewind(game, 1, 0, game.host)) == (409, "stale_version")
    assert problem(rewind(game, 2, 0, game.seats["S3"])) == (403, "rewind_forbidden")
    assert problem(rewind(game, 2, 2, game.host)) == (422, "bad_rewind")


def test_anyone_who_can_read_a_game_can_fork_it(api):
    game = api.game(to=9)
    forked = api.post(f"{game.path}/forks", {"at": 4})
    assert (forked.status_code, forked.json["version"], forked.json["state"]) == (
        201,
        4,
        game.read("?version=4")["state"],
    )
    Table(api, forked.json, game.lines).play_to(6)
    assert api.post(f"{game.path}/forks").json["version"] == 9
    assert problem(api.post(f"{game.path}/forks", {"at": 10})) == (404, "not_found")


@pytest.mark.parametrize("file_format", ["wight", "18xx"])
def test_an_export_leaves_out_what_was_undone_and_imports_to_the_same_position(api, file_format):
    game = api.game(to=51)
    rewind(game, 51, 49, game.host)
    game.send(52, PASS)
    exported = api.get(f"{game.path}/export?format={file_format}")
    assert exported.headers["Content-Disposition"].startswith("attachment")
    imported = api.post("/v1/imports", data=gzip.compress(exported.data))
    assert (imported.status_code, imported.json["version"]) == (201, 50)
    assert imported.json["state"] == game.read()["state"]


def test_an_imported_game_has_the_log_that_playing_it_would_give(api):
    played = api.game(to=51)
    imported = Table(api, api.post("/v1/imports", data=recording_path("worked-example").read_bytes()).json)
    logs = [
        [(e["player"], e["command"], e["events"]) for e in game.read("/log")["entries"]] for game in (played, imported)
    ]
    assert logs[0] == logs[1]
    assert imported.read(token=imported.seats["S1"])["you"]["undo_to"] == 50


def test_a_game_with_no_moves_yet_can_be_exported_and_imported(api):
    assert api.post("/v1/imports", data=api.get(f"{api.game().path}/export").data).json["version"] == 0


def test_only_a_game_with_site_rules_goes_to_18xx_games(api):
    game = Table(api, api.post("/v1/games", {"players": ["Ann", "Bob"]}).json)
    assert problem(api.get(f"{game.path}/export?format=18xx")) == (422, "export_needs_site_rules")


def test_a_bad_file_is_refused_and_nothing_is_half_imported(api):
    lines = [json.dumps(line).encode() for line in recording("worked-example")]
    assert problem(api.post("/v1/imports", data=b"\n".join(lines)[:-50])) == (400, "unreadable_file")
    assert problem(api.post("/v1/imports", data=b"\n".join([*lines, lines[1]]))) == (422, "illegal_action")
    assert problem(api.post("/v1/imports", {"title": "1830", "players": [], "actions": []})) == (422, "wrong_title")
    assert set(all_keys(api.service)) <= {"wight:meta"}


def test_an_upload_that_breaks_off_between_two_lines_is_not_imported(api):
    data = "".join(json.dumps(line) + "\n" for line in recording("worked-example")[:9]).encode()
    broken = {"wsgi.input_terminated": True, "CONTENT_LENGTH": str(len(data) + 1)}
    assert problem(api.post("/v1/imports", data=data, environ_overrides=broken)) == (400, "unreadable_request")


def test_the_board_and_the_statistics_are_those_of_the_version_asked_for(api):
    game = api.game(to=51)
    before, during, after = (api.get(f"{game.path}/board.svg?version={n}") for n in (3, FIRST_RUN + 1, FIRST_RUN + 2))
    assert before.mimetype == "image/svg+xml"
    assert len(before.data) < len(after.data) < len(during.data)
    assert len(game.read("/stats?version=30")["rounds"]) < len(game.read("/stats")["rounds"])


@pytest.mark.parametrize("kind", ["game", "fork", "import"])
def test_a_repeated_creation_gives_the_same_game_with_fresh_tokens(api, api_with, kind):
    path, body = {
        "game": ("/v1/games", {"players": ["Ann", "Bob"]}),
        "fork": (f"{api.game().path}/forks", {}),
        "import": ("/v1/imports", api.game().read("/export")),
    }[kind]
    first, again = api.post(path, body, headers=ONCE).json, api_with().post(path, body, headers=ONCE).json
    assert first["id"] == again["id"] != api.post(path, body).json["id"]
    assert first["tokens"]["host"] != again["tokens"]["host"]
    assert Table(api, again).send(0, {"type": "bid", "amount": 10}).status_code == 201


def test_an_idempotency_key_belongs_to_one_caller_and_one_request(api):
    first = api.game(headers=ONCE)
    assert api.game(headers=ONCE, address="203.0.113.9").id != first.id
    assert problem(api.post("/v1/games", {"players": ["Ann", "Bob"]}, headers=ONCE)) == (422, "idempotency_key_reused")
    assert problem(api.post(f"{first.path}/forks", headers={"Idempotency-Key": "k" * 256})) == (422, "invalid_request")


@pytest.mark.parametrize("moves", [0, 3])
def test_a_game_is_exported_as_ended_early_wherever_it_stands_as_its_players_left_it(api, moves):
    file = api.game(to=moves).read("/export") | {"ended_early": True}
    game = Table(api, api.post("/v1/imports", file).json, recording("worked-example"))
    assert game.read("/export") == file
    for_the_site = game.read("/export?format=18xx")
    assert (for_the_site["status"], for_the_site["actions"][-1]["type"]) == ("finished", "end_game")
    assert Table(api, api.post("/v1/imports", for_the_site).json).read("/export")["ended_early"]

    game.play_to(moves + 1)
    assert "ended_early" not in game.read("/export")
    assert game.read(f"/export?version={moves}") == file
    rewind(game, moves + 1, moves, game.host)
    assert game.read("/export") == file


def test_the_log_can_be_read_newest_first_and_between_two_versions(api):
    game = api.game(to=5)

    def page(query):
        found = api.get(f"{game.path}/log?{query}").json
        return [entry["version"] for entry in found["entries"]], found["next"]

    assert page("order=newest&limit=4") == ([5, 4, 3, 2], 2)
    assert page("order=newest&limit=4&before=2") == ([1, 0], None)
    assert page("order=newest&after=3&before=99") == ([5, 4], None)
    assert page("after=0&before=3") == ([1, 2], None)
    assert page("order=newest&before=0") == page("after=5") == ([], None)
    held = {"If-None-Match": api.get(f"{game.path}/log?order=newest&limit=1").headers["ETag"]}
    game.play_to(6)
    assert api.get(f"{game.path}/log?order=newest&limit=1", headers=held).json["entries"][0]["version"] == 6
