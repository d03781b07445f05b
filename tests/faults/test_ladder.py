import pytest

from tests.faults.ladder import ladder_run


@pytest.mark.slow
def test_rated_games_outlast_a_kill_of_the_server_and_of_a_bot_and_are_each_counted_once(tmp_path):
    ladder, wins = ladder_run(tmp_path, 2, "greedy", ["random", "random"], seconds=300)
    assert wins["Greedy", "Connected 1"] == wins["Greedy", "Connected 2"] == 1
    assert (ladder[0]["name"], [each["rating"]["games"] for each in ladder]) == ("greedy", [2, 1, 1])
