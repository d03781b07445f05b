from wight import Batch, Summary
from wight.batches.cautions import cautions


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
        "games": 2,
        "wins": 1.5,
        "forfeits": 0,
        "win_rate": 0.75,
        "interval": [0.1979, 0.9733],
        "score": {"mean": 40, "deviation": 14.1, "min": 30, "max": 50},
    }
    assert (found["bots"]["random"]["seats"], found["bots"]["random"]["win_rate"]) == (2, 0.25)
    assert [seat["wins"] for seat in found["seats"]] == [1, 0.5, 0.5]
    assert found["endings"] == {"bank": 1, "nationalisation": 1}
    assert found["commands"] == {"mean": 200, "deviation": 141.4, "min": 100, "max": 300}


def summed(lines, bots="a b"):
    summary = Summary(bots.split())
    for index, line in enumerate(lines):
        summary.add(line | {"index": index})
    return summary.as_dict()


def test_with_no_finished_game_there_is_no_rate():
    assert [summed([])["seats"][0][key] for key in ("wins", "win_rate", "interval", "score")] == [0, None, None, None]


def test_a_forfeit_is_a_loss_and_the_other_seats_share_the_win():
    found = summed([game("a b c", [3, 2, 1]), *[{"bots": list("abc"), "error": "No.", "forfeit": 0}] * 3], "a b c")
    assert [found[key] for key in ("finished", "errors", "forfeits")] == [1, 3, 3]
    assert [(bot["wins"], bot["forfeits"]) for bot in found["bots"].values()] == [(1, 3), (1.5, 0), (1.5, 0)]
    assert [seat["win_rate"] for seat in found["seats"]] == [0.25, 0.375, 0.375]


def test_repeated_games_narrow_no_interval():
    different = [game("a b", [index, 12]) for index in range(20)]
    once, often = summed(different), summed(different * 15)
    assert (often["finished"], often["distinct_games"], often["distinct_openings"]) == (300, 20, None)
    assert [each["interval"] for each in (*often["seats"], *often["bots"].values())] == [
        each["interval"] for each in (*once["seats"], *once["bots"].values())
    ]
    assert (list(cautions(once)), "repeats of 20 games" in next(cautions(often))) == ([], True)


def test_games_with_one_opening_say_little_of_the_seats_but_still_rate_the_bots():
    keys = [{"opening_key": "k1", "final_key": f"k{index}"} for index in range(300)]
    found = summed(game("a b", [index, 71.5]) | each for index, each in enumerate(keys))
    assert (found["distinct_games"], found["distinct_openings"], found["seats"][0]["win_rate"]) == (300, 1, 0.76)
    assert found["seats"][0]["interval"][0] < 0.2 and found["bots"]["a"]["interval"] == [0.7086, 0.8048]
    assert "all had the same opening auction" in next(cautions(found))
