import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from wight import Game
from wight.bots.expert.deciding import decide
from wight.bots.expert.judgement.weights import Weights


@pytest.mark.slow
def test_a_short_training_makes_weights_that_play(tmp_path):
    file = tmp_path / "weights.json"
    subprocess.run(
        [sys.executable, "-m", "training", file, "--scale", "0.005"], cwd=Path(__file__).parents[3], check=True
    )
    weights, game, rng = Weights(json.loads(file.read_text())), Game(["Ann", "Bob"]), Random(0)
    while game.round["turn"] < 3:
        game.apply(decide(game, rng, 500, weights))
    assert game.trains_sold
