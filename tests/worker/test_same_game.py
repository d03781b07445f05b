"""A bot plays a hosted game just as it plays on the engine alone."""

from itertools import count, pairwise
from random import Random

import pytest

import wight
from tests.service.hosting import Hosted, work
from wight.bots.registry import BUILT_IN
from wight_engine import canonical_command


class Wordy(wight.GreedyBot):
    """Returns its best run whole, and adds keys of its own."""

    def decide(self, game, rng):
        command = {"type": "run_routes", **game.best_run()} if game.step == "run" else super().decide(game, rng)
        return {**command, "why": object(), "seller": command.get("seller")}


class Meddler:
    """Is no subclass of Bot, and plays on in the game that it is given."""

    def decide(self, game, rng):
        command = wight.RandomBot().decide(game, rng)
        game.apply(command)
        return command


@pytest.mark.parametrize(
    "bot",
    [
        *(pytest.param(bot, marks=[] if name == "greedy" else pytest.mark.slow) for name, bot in BUILT_IN.items()),
        Wordy,
        pytest.param(Meddler, marks=pytest.mark.slow),
    ],
)
def test_a_bot_plays_the_same_game_locally_and_hosted(service, monkeypatch, bot):
    monkeypatch.setitem(BUILT_IN, "tested", bot)
    # The stamps seed the bots, so these make it the same game in every run.
    monkeypatch.setattr("wight_service.model.entries.new_stamp", map("{:012x}".format, count()).__next__)
    game = Hosted(service, bots=dict.fromkeys(("S1", "S2", "S3"), "tested"))
    work(service, "bots")
    hosted = game.hosted.position
    local, entries = wight.Game(hosted.game.players, hosted.game.options), service.log.entries(game.id, 0, 100_000)
    for before, entry in pairwise(entries):
        command, body = bot().decide(local.copy(), Random(before.stamp)), entry.body()
        assert (canonical_command(command), local.apply(command)) == (body["command"], body["events"])
    assert local.is_over
    assert any(body["command"]["type"] == "run_routes" for body in game.bodies()[1:])
    assert local.result == hosted.game.result
