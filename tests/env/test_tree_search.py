"""examples/tree_search.py."""

from pathlib import Path
from random import Random

import pytest

from tests.bots.positions import last_sale, whole_game
from wight import Batch, GameFile, load_bot, play_game

BOT = f"{Path(__file__).parents[2] / 'examples' / 'tree_search.py'}:TreeSearch"


def test_it_plays_a_game_to_its_end():
    file = whole_game(("Ann", "Bob"))
    line = play_game(Batch(1, [f"{BOT}:simulations=3", "greedy"], start=file, at=last_sale(file)), 0)
    assert "scores" in line, line


@pytest.mark.slow
def test_it_plays_a_whole_game():
    line = play_game(Batch(1, [f"{BOT}:simulations=2", "random"]), 0)
    assert line.get("winner") == 0, line


def test_it_finds_a_win_that_its_policy_misses(monkeypatch):
    """By a judgement for which whoever starts the IOW at its lowest par wins."""

    def chances(game):
        won = game.president("IOW") == "Ann" and game.view()["corporations"]["IOW"]["par"] == 74
        return {"Ann": float(won), "Bob": float(not won)}

    monkeypatch.setattr("wight.chances", chances)
    game = GameFile(["Ann", "Bob"], commands=[{"type": "pass"}] * 2).play()
    command = load_bot(f"{BOT}:simulations=150")().decide(game, Random(0))
    assert command == {"type": "par", "corporation": "IOW", "price": 74}
