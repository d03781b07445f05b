from itertools import pairwise

from tests.files.samples import recorded
from tests.recordings import recording
from wight import analyse

NAME = "random-0002"


def income(run):
    return run["revenue"], run["subsidy"]


def test_each_run_stands_beside_the_recordings_best():
    lines = recording(NAME)
    expected = [
        (number, line["player"], income(before["runs"]["best_revenue"]), income(before["runs"]["best_total"]))
        for number, (before, line) in enumerate(pairwise(lines), 1)
        if "runs" in before
    ]
    runs = analyse(recorded(NAME))["runs"]
    assert [(r["command"], r["player"], income(r["best"]), income(r["best_total"])) for r in runs] == expected
    assert all(run["missed"] == run["best"]["revenue"] - run["played"]["revenue"] for run in runs)
    assert all(run["missed_total"] == sum(income(run["best_total"])) - sum(income(run["played"])) for run in runs)


def test_each_player_answers_for_the_runs_that_they_decided():
    findings = analyse(recorded(NAME))
    assert any(tally["missed"] for tally in findings["players"].values())
    for name, tally in findings["players"].items():
        missed = [run["missed"] for run in findings["runs"] if run["player"] == name]
        assert (tally["runs"], tally["best_runs"], tally["missed"]) == (len(missed), missed.count(0), sum(missed))


def test_missed_dividends_are_what_the_best_run_would_have_paid_each_shareholder():
    file = recorded(NAME)
    short = [run for run in analyse(file)["runs"] if run["missed"]]
    run = next(run for run in short if file.commands[run["command"]] == {"type": "dividend", "kind": "payout"})
    before, after = recorded(NAME, run["command"] - 1), recorded(NAME, run["command"] + 1)
    better = before.play()
    better.apply({"type": "run_routes", "routes": run["best"]["routes"]})
    better.apply({"type": "dividend", "kind": "payout"})
    for name in file.players:
        lost = (
            analyse(after)["players"][name]["missed_dividends"] - analyse(before)["players"][name]["missed_dividends"]
        )
        assert lost == better.view()["players"][name]["cash"] - after.play().view()["players"][name]["cash"]
