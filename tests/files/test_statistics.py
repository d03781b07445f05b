from itertools import pairwise

import pytest

from tests.files.samples import recorded
from tests.recordings import RECORDED, recording
from wight import GameFile, statistics

NAMES = [path.name.partition(".")[0] for path in RECORDED]


def test_the_worked_example_round_by_round():
    figures = statistics(recorded("worked-example"))
    story = [(r["name"], r["cash"]["S1"], r["prices"]["IOW"], r["revenues"]) for r in figures["rounds"]]
    assert story == [
        ("Auction", 470, 90, {}),
        ("SR 1", 200, 90, {}),
        ("OR 1.1", 200, 82, {"IOW": 0}),
        ("SR 2", 110, 82, {}),
        ("OR 2.1", 140, 82, {"IOW": 50}),
        ("SR 3", 140, 82, {}),
    ]
    assert figures["income"]["S1"] == {"starting_cash": 670, "dividend": 30}
    assert figures["spending"]["S1"] == {"bid": 20, "share": 540}
    assert figures["dividends"] == {"S1": {"IOW": 30}, "S2": {}, "S3": {}}


def test_a_rounds_values_leave_out_what_the_next_round_paid_at_once():
    rounds = {each["name"]: each for each in statistics(recorded("worked-example"))["rounds"]}
    assert rounds["OR 1.1"]["values"]["S3"] - rounds["SR 1"]["values"]["S3"] == 10 + 30  # YHC and RPSC


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("upto", [40, 333, None])
def test_the_last_figures_are_those_of_the_recording(name, upto):
    file = recorded(name, upto)
    state, figures = recording(name)[len(file.commands)]["state"], statistics(file)
    last = figures["rounds"][-1]
    assert {key: last[key] for key in state["round"]} == state["round"]
    assert last["prices"] == {id_: each["price"] for id_, each in state["corporations"].items() if each["price"]}
    for player, holdings in state["players"].items():
        income, spending = figures["income"][player], figures["spending"][player]
        assert last["values"][player] == holdings["value"]
        assert last["cash"][player] == holdings["cash"] == sum(income.values()) - sum(spending.values())
        assert sum(figures["dividends"][player].values()) == income.get("dividend", 0)


@pytest.mark.parametrize("name", NAMES)
def test_every_round_stands_once_and_in_order(name):
    rounds = statistics(recorded(name))["rounds"]
    order = [(each["turn"], ["auction", "stock", "operating"].index(each["kind"]), each["number"]) for each in rounds]
    assert all(earlier < later for earlier, later in pairwise(order))
    listed = [{key: each[key] for key in ("kind", "turn", "number")} for each in rounds]
    assert all(line["state"]["round"] in listed for line in recording(name))


def test_a_new_game_has_one_round():
    (auction,) = statistics(GameFile(["Ann", "bank"]))["rounds"]
    assert auction["values"] == auction["cash"] == {"Ann": 1000, "bank": 1000}
