import pytest

from tests.faults.ladder import ladder_run

# It is slow enough for the kills to come in mid-play on any machine.
TIRING = """
import os, time, wight

class Tiring(wight.RandomBot):
    def decide(self, game, rng):
        assert not os.path.exists(__file__ + ".tired")
        time.sleep(0.1)
        return super().decide(game, rng)
"""


@pytest.mark.slow
def test_rated_games_outlast_a_kill_of_the_server_and_of_a_bot_and_are_each_counted_once(tmp_path):
    (file := tmp_path / "my.py").write_text(TIRING)
    bots, tire = [f"{file}:Tiring"] * 2, (tmp_path / "my.py.tired").touch
    ladder, wins = ladder_run(tmp_path, 2, "greedy", bots, seconds=300, cut_short=tire)
    assert wins == {("Greedy", "Connected 1"): 1, ("Greedy", "Connected 2"): 1}
    assert (ladder[0]["name"], [each["rating"]["games"] for each in ladder]) == ("greedy", [2, 1, 1])
