"""What the engine remembers is bounded."""

import json
import subprocess
import sys

import pytest

# In a process of its own, where nothing else takes memory.
PLAY = """
import gc, json, sys
from wight import Batch, play_game
OPTIONS = [[], ["original_game"], ["no_skip_towns", "re_enter_hexes"], ["site_rules"]]
blocks = []
for index in range(2_000):
    line = play_game(Batch(1, ["random"] * (2 + index % 3), OPTIONS[index % 4]), index)
    assert "error" not in line, line
    if index % 500 == 499:
        gc.collect()
        blocks.append(sys.getallocatedblocks())
print(json.dumps(blocks))
"""


@pytest.mark.slow
@pytest.mark.timeout(1200)
def test_a_process_that_plays_two_thousand_games_does_not_keep_growing():
    _, after_1000, _, after_2000 = json.loads(subprocess.check_output([sys.executable, "-c", PLAY]))
    assert after_2000 < 1.05 * after_1000
