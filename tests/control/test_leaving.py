"""Resigning: by choice, by a deadline, and by being deleted."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from tests.api.caller import problem
from tests.archive.helpers import archive, away
from tests.control.strangers import DELETE, END, HOUR, Strangers, rewind
from tests.files.samples import recorded
from tests.following.clocks import late
from tests.following.club import KEY, Club
from tests.model.games import InMemory, refusal_of
from tests.people.someone import BID, Someone
from tests.recordings import recording
from tests.service.hosting import work
from wight import Game, write_game
from wight_cli.main import main
from wight_service.model.callers import Caller
from wight_service.model.entries import Entry
from wight_service.model.positions import Position
from wight_service.model.records import Record


def resigned(game):
    return [seat["resigned"] for seat in game.read()["seats"]]


def test_with_one_player_left_the_game_ends_and_the_richer_may_be_last(api):
    game = Strangers(api)
    game.send(0, {"type": "bid", "amount": 100}), game.send(1, {"type": "pass"})
    game.send(0, game.read()["legal"][0])
    ended, again = game.resign(1), game.resign(1)
    ann, bob = game.names
    result = ended.json["state"]["result"]
    assert (ended.status_code, ended.json["status"], ended.json["legal"], again.json) == (
        201,
        "finished",
        [],
        ended.json,
    )
    assert result["scores"][bob] > result["scores"][ann]
    assert (result["reason"], result["winners"], result["resigned"]) == ("resignation", [ann], [bob])
    assert game.people[0].games()[0]["result"] == result
    assert [problem(each) for each in (game.resign(0), game.undo(0, 2))] == [(422, "game_over")] * 2


def test_a_file_keeps_a_resignation_and_so_do_its_replay_its_import_and_a_fork(api):
    game = Strangers(api)
    game.resign(1)
    assert api.get(f"{game.path}/export").json["resigned"] == game.names[1:]

    whole = recorded("random-0002")
    winner, other = sorted(whole.players, key=whole.play().result["scores"].get, reverse=True)
    data = write_game(replace(whole, resigned=[winner]))
    assert json.loads(CliRunner().invoke(main, ["replay", "-", "--json"], input=data).stdout)["result"]["winners"] == [
        other
    ]
    imported = api.post("/v1/imports", json.loads(data)).json
    fork = api.post(f"/v1/games/{imported['id']}/forks", {}).json
    assert [each["state"]["result"]["winners"] for each in (imported, fork)] == [[other], [other]]
    assert problem(api.post("/v1/imports", json.loads(data) | {"resigned": ["Nobody"]})) == (422, "invalid_file")


def test_otherwise_a_bot_plays_on_and_neither_the_player_nor_a_rewind_takes_the_seat_back(api):
    game = Strangers(api, 3).open_bidding()
    game.hand_over(2, "random")
    assert [game.resign(2).json["seats"][2][key] for key in ("bot", "handed_over")] == ["greedy", False]
    tries = game.send(2, BID), game.undo(2, 1), game.hand_over(2, None), game.hand_over(2, "random")
    assert [problem(each) for each in tries] == [(409, "resigned")] * 4
    work(api.service)
    assert game.read("/log")["entries"][3]["by"] == "bot"
    game.propose(0, rewind(0)), game.propose(1, rewind(0))
    assert (game.read()["state"], resigned(game)) == (game.read("?version=0")["state"], [False, False, True])
    game.resign(0)
    assert game.read()["state"]["result"]["resigned"] == [game.names[2], game.names[0]]


def test_any_seat_of_a_hosts_game_resigns_and_the_host_cannot_bring_it_back(api):
    game = api.game()
    path = f"{game.path}/seats/0"
    assert api.post(f"{path}/resignation", token=game.seats["S2"]).status_code == 201
    assert [api.patch(path, {"bot": bot}, token=game.host).status_code for bot in (None, "random")] == [409, 200]
    ended = api.patch(game.path, {"status": "finished"}, token=game.host).json["state"]["result"]
    assert (ended["reason"], ended["winners"], ended["resigned"]) == ("ended_early", ["S3", "S1"], ["S2"])


@pytest.fixture(scope="module")
def ending():
    """A game of more than two players before its last command, that command, and its winners."""
    lines = next(each for each in map(recording, ("random-0002", "random-0004")) if len(each[0]["players"]) > 2)
    game = Game(lines[0]["players"], lines[0]["options"])
    commands = [line for line in lines[1:] if "command" in line]
    for line in commands[:-1]:
        game.apply(line["command"])
    (over := game.copy()).apply(commands[-1]["command"])
    return game, commands[-1]["command"], over.result["winners"]


def before_the_end(game):
    table, entry = InMemory(), Entry.created(game)
    table.entries, table.positions = [entry], [Position(0, entry.stamp, 0, game)]
    record = replace(Record.new(game.players, {}, None, None), control="players")
    table.hosted = replace(table.hosted, record=record, position=table.positions[0])
    return table


def test_a_game_that_is_played_out_names_no_winner_who_has_resigned(ending):
    game, last, (richest,) = ending
    table = before_the_end(game)
    table.hosted = table.hosted.with_record(table.hosted.resigned(richest))
    foretold = [each for hint in table.hosted.hints() for each in hint["effects"] if each["type"] == "game_ended"]
    table.play(Caller("bot", game.player), last)
    result, event = table.hosted.result, table.entries[-1].body["events"][-1]
    second = sorted(game.players, key=result["scores"].get)[-2]
    assert result["winners"] == event["winners"] == [second] and f". {second} wins, with £" in event["text"]
    assert foretold and all(second in each["text"] and each["winners"] == [second] for each in foretold)


def test_whoever_made_the_last_move_cannot_reopen_the_game_alone(ending):
    game, last, _ = ending
    (table := before_the_end(game)).play(caller := Caller("seat", game.player), last)
    assert refusal_of(table.rewind, caller, 0) == "rewind_forbidden"
    assert refusal_of(table.hosted.resigned, game.player) == "game_over"


def test_a_deadline_resigns_the_seat_and_tells_its_player(backend, receiver):
    game = Strangers(club := Club(backend), 3, key=KEY, deadline={"seconds": HOUR, "then": "resign"})
    club.hook(receiver.url, game.people[0].token)
    cursor = club.now()
    late(club.service, HOUR - 60)
    assert resigned(game) == [False] * 3
    late(club.service)
    club.deliver()
    assert [(each.json["type"], each.json["data"]["player"]) for each in receiver.received] == [
        ("resigned", game.names[0])
    ]
    assert [each["resigned"] for each in club.changes(cursor).json["changes"]] == [game.names[:1]]
    work(club.service)
    late(club.service)
    assert game.read()["state"]["result"]["winners"] == game.names[2:]
    club.delete(game.path, key=KEY)
    assert not any("resigned" in each for each in club.changes(cursor).json["changes"])


def test_deleting_a_person_resigns_only_the_seats_that_nobody_else_can_play(api):
    game = Strangers(api, 4)
    token = game.people[1].post(f"{game.path}/seats/1/tokens").json["token"]
    game.people[1].post(f"{game.path}/seats/1/claim", {"token": token})
    game.hand_over(2, "random")
    assert [each.delete("/v1/me").status_code for each in game.people[:3]] == [204] * 3
    assert resigned(game) == [True, False, False, False]
    assert game.propose(3, DELETE).json["proposal"]["awaited"] == [game.names[1]]


def test_a_hosts_game_waits_for_its_host_and_passes_to_the_players_when_they_are_deleted(api):
    game = Strangers(api, 4, control="host")
    guest = next(each for each in game.people if each is not game.opener)
    guest.delete("/v1/me")
    assert (game.read()["host"], resigned(game)) == (game.opener.id, [False] * 4)
    game.opener.delete("/v1/me")
    assert [game.read()[key] for key in ("control", "host", "arbiter")] == ["players", None, False]
    assert resigned(game) == [each in (guest, game.opener) for each in game.people]
    left = [seat for seat, has_resigned in enumerate(resigned(game)) if not has_resigned]
    assert [game.propose(seat, END).json["status"] for seat in left] == ["active", "finished"]


def test_the_token_that_a_deleted_host_leaves_is_shown_as_an_arbiter(api):
    game = api.game(token=(ann := Someone(api)).token)
    ann.delete("/v1/me")
    assert [game.read()[key] for key in ("control", "arbiter")] == ["players", True]
    assert game.send(0, BID).status_code == 201


@pytest.mark.parametrize("next_step", ["fold", "proposal"])
def test_a_game_that_a_deletion_missed_finds_out(api_with, tmp_path, next_step):
    game = Strangers(api := api_with(archive_url=(tmp_path / "archive").as_uri()), 3)
    archive(api.service, game)
    with away(tmp_path / "archive"):
        elsewhere = api_with(archive_url=(tmp_path / "archive").as_uri())
        assert elsewhere.delete("/v1/me", token=game.people[2].token).status_code == 204
    assert resigned(game) == [False] * 3
    if next_step == "fold":
        game.send(0, BID)
        work(api.service, "games")
    else:
        assert game.propose(0, END).json["proposal"]["awaited"] == [game.names[1]]
    assert resigned(game) == [False, False, True]
