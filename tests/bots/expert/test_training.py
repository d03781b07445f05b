import json
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

from training import growth, habits
from training.__main__ import main
from wight import Game
from wight.bots.expert.deciding import decide
from wight.bots.expert.judgement.weights import Weights, shipped


@pytest.mark.slow
def test_a_short_training_makes_weights_that_play(tmp_path, monkeypatch):
    monkeypatch.setattr(habits, "GAMES", 30)
    file = tmp_path / "weights.json"
    CliRunner().invoke(main, [str(file), "--scale", "0.001"], catch_exceptions=False)
    learned = json.loads(file.read_text())
    assert learned["habits"]["2"] != habits.FIRST_GUESS
    weights, game, rng = Weights(learned), Game(["Ann", "Bob"]), Random(0)
    while game.round["turn"] < 3:
        game.apply(decide(game, rng, 500, weights))
    assert game.trains_sold


def test_a_game_in_which_nothing_floats_teaches_nothing_about_growth():
    survey = growth.survey(shipped(), "survey")
    assert growth.fit([survey, np.array([])]) == growth.fit([survey])
