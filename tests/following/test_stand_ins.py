"""The bot that plays for a late player."""

import pytest

from tests.api.caller import problem
from tests.following.clocks import BID, BOT, REMIND, late, noted, serve_until, stand_ins, start
from tests.service.hosting import PASS, work
from wight import Client
from wight_service.actions import webhooks
from wight_service.admin.verify import verify
from wight_service.model.hosted_game import HostedGame


def test_a_stand_in_plays_until_its_player_returns(club):
    game = start(club, BOT)
    late(club.service)
    assert (stand_ins(game), game.read()["due_at"]) == (["greedy", None], None)
    work(club.service)
    game.send(1, PASS, game.seats["Bob"])
    work(club.service)
    assert [entry["by"] for entry in game.read("/log")["entries"][1:4]] == ["bot", "seat", "bot"]
    assert club.patch(f"{game.path}/seats/0", {"stand_in": None}, token=game.seats["Ann"]).json["stand_in"] is None
    version = game.read()["version"]
    game.send(version, BID, game.seats["Bob"])
    work(club.service)
    assert (game.read()["version"], game.read()["state"]["to_act"]["player"]) == (version + 1, "Ann")


RETURNS = {
    "move": lambda game: game.send(0, BID, game.seats["Ann"]),
    "new holder": lambda game: game.api.post(f"{game.path}/seats/0/tokens", token=game.host),
    "no bot": lambda game: game.api.patch(f"{game.path}/seats/0", {"bot": None}, token=game.host),
    "no deadline": lambda game: game.api.patch(game.path, {"deadline": None}, token=game.host),
    "reminders": lambda game: game.api.patch(game.path, {"deadline": REMIND}, token=game.host),
}


@pytest.mark.parametrize("way", RETURNS)
def test_a_stand_in_leaves(club, way):
    game = start(club, BOT | {"bot": "random"})
    late(club.service)
    assert stand_ins(game) == ["random", None]
    assert RETURNS[way](game).status_code < 300
    assert stand_ins(game) == [None, None]


def test_a_player_undoes_the_stand_ins_move_and_has_their_full_time(club):
    game = start(club, BOT)
    first_due = game.read()["due_at"]
    late(club.service)
    back = club.patch(f"{game.path}/seats/0", {"stand_in": None}, token=game.seats["Ann"])
    assert (back.status_code, game.read()["due_at"] > first_due) == (200, True)
    late(club.service)
    work(club.service)
    club.post(f"{game.path}/rewinds", {"version": 1, "to": 0}, token=game.seats["Ann"])
    work(club.service)
    assert (game.read()["version"], stand_ins(game)) == (2, [None, None])


def test_a_move_at_the_last_moment_seats_no_stand_in(club, monkeypatch):
    game, overdue = start(club, BOT), HostedGame.overdue

    def overtaken(hosted, uptime):
        serve_until(club.service, 0)
        game.send(0, BID, game.seats["Ann"])
        return overdue(hosted, uptime)

    monkeypatch.setattr(HostedGame, "overdue", overtaken)
    late(club.service)
    assert (game.read()["version"], stand_ins(game), len(noted(club.service))) == (1, [None, None], 1)


def test_nobody_seats_a_stand_in_by_hand(club):
    game = start(club, BOT)
    refused = club.patch(f"{game.path}/seats/0", {"stand_in": "greedy"}, token=game.seats["Ann"])
    assert problem(refused) == (422, "invalid_request")


def test_the_game_waits_for_its_last_person_until_another_returns(club):
    game = start(club, BOT)
    for _ in range(3):
        late(club.service)
        work(club.service)
    assert (game.read()["version"], stand_ins(game), bool(game.read()["reminded_at"])) == (1, ["greedy", None], True)
    club.patch(f"{game.path}/seats/0", {"stand_in": None}, token=game.seats["Ann"])
    late(club.service)
    assert stand_ins(game) == [None, "greedy"]


def test_stand_ins_leave_when_the_last_person_is_replaced_by_a_bot(club):
    game = start(club, BOT)
    late(club.service)
    club.patch(f"{game.path}/seats/1", {"bot": "random"}, token=game.host)
    late(club.service)
    work(club.service)
    assert (game.read()["version"], stand_ins(game)) == (0, [None, None])


def test_a_player_and_the_key_are_told_of_a_stand_in(club, receiver):
    game = start(club, BOT)
    ann, bob = club.person(game), club.person(game, 1)
    for name, token in {"ann": ann, "bob": bob, "key": None}.items():
        club.hook(f"{receiver.url}/{name}", token, format="discord" if name == "ann" else "json")
    cursor = club.now(token=ann)
    late(club.service)
    work(club.service)  # the turn has passed on before anything is sent
    told = {each.path: each.json for each in receiver.received if each.json.get("type") != "turn"}
    assert (told.keys(), told["/key"]["type"], told["/key"]["data"]["player"]) == ({"/ann", "/key"}, "stand_in", "Ann")
    assert told["/ann"]["content"].startswith("Ann has missed a deadline in a game of 1860, and a bot plays")
    assert [each["stand_ins"] for each in club.changes(cursor, token=ann).json["changes"]] == [["Ann"], ["Ann"]]
    assert club.get("/v1/me/games", token=ann).json["games"][0]["stand_ins"] == ["Ann"]


def test_a_summary_from_before_stand_ins_were_listed_is_sound(club, monkeypatch):
    game = start(club, BOT)
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(HostedGame, "late_players", [])
        late(club.service)
        work(club.service)
    assert (stand_ins(game), verify(club.service, game.id)) == (["greedy", None], [])


def test_a_worker_that_dies_after_seating_a_stand_in_loses_no_notice(club, receiver, monkeypatch):
    game, tell = start(club, BOT), webhooks.tell_of_lateness
    club.hook(receiver.url, events=["stand_in"])
    monkeypatch.setattr(webhooks, "tell_of_lateness", lambda *given: tell(*given) if len(given) == 3 else 1 / 0)
    late(club.service)
    club.pass_time()
    club.deliver()
    assert (stand_ins(game), receiver.notices()) == (["greedy", None], [("stand_in", "Ann")])


def test_a_real_worker_seats_the_stand_in(server_url):
    with Client(server_url) as client:
        game = client.create_game(["Ann", "Bob"], deadline={"seconds": 1, "then": "bot"})
        client.with_token(game["tokens"]["seats"]["Ann"]).game(game["id"])
        moved = next(each for each in client.watch(game["id"], timeout=120) if each["version"])
        client.with_token(game["tokens"]["host"]).delete_game(game["id"])
    assert moved["seats"][0]["stand_in"] == "greedy"
