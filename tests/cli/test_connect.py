import json
import stat
from datetime import timedelta
from types import SimpleNamespace

import httpx
import pytest

from tests.api.caller import Api
from tests.harness.connected import ConnectedBot
from tests.harness.processes import eventually
from tests.service.hosting import Backend
from wight import Client, Mirror
from wight.connected import agenda, invitations
from wight.connected.bot_process import BotFailed
from wight.connected.identity import BadIdentity, token_in
from wight.connected.table import Table

FAULTY = """
import os, time

class Faulty:
    "Bids, and worse."

    def decide(self, game, rng):
        with open(__file__ + ".count", "a") as count:
            count.write("x")
            fault = min(count.tell(), 5)
        return [lambda: 1 / 0, lambda: {"type": "nonsense"}, lambda: os._exit(7), lambda: time.sleep(600),
                lambda: game.moves()[0]][fault - 1]()
"""


def served(**settings):
    return Client(http=httpx.Client(transport=httpx.WSGITransport(Api(Backend().service(**settings)).app)))


def person(client, name, bot=False):
    made = client.create_person(name, bot=bot)
    return made["id"], client.with_token(made["token"])


def test_an_identity_is_private_is_made_once_and_never_goes_to_another_server(tmp_path):
    client, file = served(), tmp_path / "new" / "bot.json"
    token = token_in(file, client, "Mine")
    assert token_in(file, client, "Renamed") == token and client.with_token(token).me()["bot"]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600 and list(file.parent.iterdir()) == [file]
    with pytest.raises(BadIdentity, match="is for http://127"):
        token_in(file, SimpleNamespace(url="http://elsewhere.invalid"), "Mine")
    file.write_text("[1")
    with pytest.raises(BadIdentity, match="not the identity"):
        token_in(file, client, "Mine")
    assert file.read_text() == "[1"


def test_lobbies_that_never_fill_and_old_games_do_not_lock_a_bot_up(monkeypatch):
    client = served(max_open_lobbies=3, max_person_games=1)
    (bot_id, bot), (_, ann), (_, spam), (_, cy) = (person(client, each, each == "B") for each in "BASC")

    def invite(host, size, terms=None, **asked):
        lobby_id = host.open_lobby(size, invite=[bot_id], **asked)["id"]
        assert invitations.answer_all(bot, terms or invitations.Terms())
        return host.lobby(lobby_id)

    kept = [invite(host, 3)["id"] for host in (ann, spam, spam, spam)]
    assert {lobby["id"] for lobby in bot.my_lobbies()} == {kept[0], *kept[2:]}
    cy.resign(first := invite(cy, 2)["game"], cy.game(first)["you"]["seat"])
    second = invite(client, 2, bots=["random"])["game"]
    assert [game["id"] for game in bot.my_games()] == [second]
    for terms, asked in (
        (invitations.Terms(most_games=3), {}),
        (invitations.Terms(hosts=["0" * 32]), {}),
        (None, {"rated": True, "deadline": {"seconds": 1, "then": "resign"}}),
        (invitations.Terms(move_seconds=60), {"rated": True, "deadline": {"seconds": 60, "then": "resign"}}),
    ):
        assert invite(ann, 2, terms, **asked)["invitations"][0]["status"] == "declined"
        ann.close_lobby(next(ann.my_lobbies())["id"])
    monkeypatch.setattr(invitations, "IDLE_AFTER", timedelta(0))
    third = invite(client, 2, invitations.Terms(most_games=1), bots=["random"], rated=True)["game"]
    assert [game["id"] for game in bot.my_games()] == [third]
    assert sorted(seat["bot"] for seat in client.game(second)["seats"]) == ["greedy", "random"]
    assert invite(client, 2, bots=["random"])["game"] is None  # a rated game is never given up


def test_a_bot_takes_only_as_many_fast_rated_games_as_it_has_time_for(monkeypatch):
    client, terms = served(), invitations.Terms(turn_seconds=20)
    (bot_id, bot), (_, ann) = person(client, "Bot", bot=True), person(client, "Ann")

    def accepts(size, seconds, rated=True):
        lobby = ann.open_lobby(size, invite=[bot_id], rated=rated, deadline={"seconds": seconds, "then": "resign"})
        invitations.answer_all(bot, terms)
        return ann.lobby(lobby["id"])["invitations"][0]["status"] == "accepted"

    assert accepts(2, 120, rated=False) and accepts(3, 120) and accepts(2, 120)
    assert not accepts(2, 120) and accepts(2, 86_400)
    monkeypatch.setattr(invitations, "_age", lambda _: timedelta(seconds=121))  # idle games are in nobody's way
    assert accepts(2, 120)


def test_games_take_turns_until_a_rated_one_has_waited_too_long(monkeypatch):
    games, clock = agenda.Agenda(), SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(agenda, "time", clock)
    deadlines = {"unrated": None, "slow": 86_400, "fast": 120, "faster": 100}

    def order_after(seconds):
        for game_id in deadlines:
            games.add(game_id)
        now = clock.monotonic() + seconds
        clock.monotonic = lambda: now
        taken = [games.take()[0] for _ in deadlines]
        for game_id in taken:
            games.release(game_id, deadlines[game_id])
        return taken

    assert order_after(0) == order_after(20) == list(deadlines)
    assert order_after(40) == ["faster", "fast", "unrated", "slow"]


@pytest.mark.parametrize("rated", [False, True])
def test_a_bot_gives_way_only_in_an_unrated_game_and_one_that_keeps_failing_resigns_a_rated_one(rated):
    client = served()
    (bot_id, bot), (_, ann) = person(client, "Bot", bot=True), person(client, "Ann")
    game_id = bot.join_lobby(ann.open_lobby(2, invite=[bot_id], rated=rated)["id"])["game"]

    def decide(*_):
        raise BotFailed("crashed.")

    table, broken = Table(bot, game_id), SimpleNamespace(decide=decide)

    def attended():
        while table.attend(broken):
            pass
        return ann.game(game_id)

    game = attended()
    assert table.deadline == (game["deadline"]["seconds"] if rated else None)
    game = ann.send(game_id, game["version"], first_move(ann, game))
    ann.propose(game_id, "rewind", 0)
    assert ("rewind" in [entry["kind"] for entry in ann.log(game_id)], attended()["proposal"]) == (False, None)
    assert ("rewind" in [entry["kind"] for entry in ann.log(game_id)]) != rated
    while (game := attended())["status"] == "active" and game["version"] < 20:
        ann.send(game_id, game["version"], first_move(ann, game))
    assert [seat["player"] for seat in game["seats"] if seat["resigned"]] == (["Bot"] if rated else [])


def first_move(client, game):
    return Mirror(client).position(game).moves()[0]


@pytest.mark.slow
def test_a_connected_bot_is_listed_accepts_and_plays_on_whatever_it_does_wrong(server_url, tmp_path):
    (tmp_path / "my.py").write_text(FAULTY)
    with Client(server_url) as client:
        _, ann = person(client, "Ann")
        with ConnectedBot(tmp_path, server_url, f"{tmp_path / 'my.py'}:Faulty", "--move-timeout", 2) as bot:

            def listed():
                return next((each for each in client.connected_bots() if each["id"] == bot.ids[0]), None)

            assert (
                eventually(listed) | {"name": "Faulty", "description": "Bids, and worse.", "online": True} == listed()
            )
            game_id = ann.wait_for_start(ann.open_lobby(2, invite=bot.ids)["id"], 60)
            while sum(entry["player"] == "Faulty" for entry in ann.log(game_id)) < 5:
                game = ann.wait_for_turn(game_id, timeout=90)
                ann.send(game_id, game["version"], first_move(ann, game))
            ann.wait_for_turn(game_id, timeout=90)
            ann.propose(game_id, "abandon")
            eventually(lambda: ann.game(game_id)["status"] == "abandoned")
            assert bot.stop() == 0 and not listed()["online"]
        token = json.loads(next(tmp_path.rglob("bots/*.json")).read_text())["token"]
        client.with_token(token).delete_me()  # other tests share the server
    for fault in ("ZeroDivisionError", "played an illegal command", "with the status 7", "took more than 2 s"):
        assert fault in bot.output
    assert bot.output.count("greedy makes this move") == 4
    assert token not in bot.output
