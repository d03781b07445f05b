import pytest

from wight import Batch, Summary
from wight.batches.summary import wilson_interval


def game(bots, scores, reason="bank", commands=100):
    return {"index": 0, "bots": bots.split(), "scores": scores, "reason": reason, "commands": commands}


def test_wins_are_counted_by_bot_and_by_seat_and_a_tie_is_shared():
    summary = Summary(Batch(4, ["greedy", "random", "random"]))
    summary.add(game("greedy random random", [30, 10, 20], commands=300))
    summary.add(game("random random greedy", [10, 50, 50], "nationalisation"))
    summary.add({"index": 2, "error": "It crashed."})
    summary.add({"index": 3, "error": "Again."})
    found = summary.as_dict()
    assert [found[key] for key in ("games", "finished", "errors")] == [4, 2, 2]
    assert found["first_error"] == {"index": 2, "error": "It crashed."}
    assert found["bots"]["greedy"] == {
        "seats": 1,
        "wins": 1.5,
        "win_rate": 0.75,
        "interval": wilson_interval(0.75, 2),
        "score": {"mean": 40, "deviation": 14.1, "min": 30, "max": 50},
    }
    assert (found["bots"]["random"]["seats"], found["bots"]["random"]["win_rate"]) == (2, 0.25)
    assert [seat["wins"] for seat in found["seats"]] == [1, 0.5, 0.5]
    assert found["endings"] == {"bank": 1, "nationalisation": 1}
    assert found["commands"] == {"mean": 200, "deviation": 141.4, "min": 100, "max": 300}


def test_with_no_finished_game_there_is_no_rate():
    assert Summary(["a", "b"]).as_dict()["seats"][0] == {"wins": 0, "win_rate": None, "interval": None, "score": None}


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(50, 100, [0.4038, 0.5962]), (0, 20, [0, 0.1611]), (200, 200, [0.9812, 1])]
)
def test_the_interval_is_wilsons(wins, games, interval):
    assert wilson_interval(wins / games, games) == interval
