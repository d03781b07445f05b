"""A command's extra keys change neither the game nor its file, in a batch or on a server."""

from random import Random

import pytest

from tests.bots.misfits import Talkative
from wight import ApiError, Batch, Game, RandomBot, play_batch, play_game, read_game

COMMANDS = 150  # well into the operating rounds


def saved(bot, folder):
    list(play_batch(Batch(1, [bot, bot], max_commands=COMMANDS), jobs=1, logs=folder))
    return (folder / "game-000000.json").read_bytes()


def test_a_batch_saves_and_reports_the_same_commands(tmp_path):
    plain, reported = saved(RandomBot, tmp_path / "plain"), []
    assert b'"path"' in plain
    assert saved(Talkative, tmp_path / "talkative") == plain
    play_game(Batch(1, [Talkative] * 2, max_commands=COMMANDS), 0, reported.append)
    assert reported == read_game(plain).commands


def test_a_hosted_game_exports_the_file_that_a_batch_saves(client, tmp_path):
    game = Game(["Seat 0", "Seat 1"])
    rngs = {player: Random(f"0/0/{seat}") for seat, player in enumerate(game.players)}
    hosted = client.create_game(game.players)
    host = client.with_token(hosted["tokens"]["host"])
    for version in range(COMMANDS):
        command = Talkative().decide(game, rngs[game.player])
        game.apply(command)
        if command["type"] == "run_routes":
            assert host.preview(hosted["id"], version, [command])["state"] == game.view()
        host.send(hosted["id"], version, command)
    assert client.export(hosted["id"]) == saved(RandomBot, tmp_path)


def test_a_malformed_command_is_still_refused_by_the_server(client):
    hosted = client.create_game(["Ann", "Bob"])
    with pytest.raises(ApiError) as refusal:
        client.with_token(hosted["tokens"]["host"]).send(hosted["id"], 0, {"type": "bid", "amount": "ten"})
    assert refusal.value.status == 422
