"""Bots and batches under house rules."""

import json

import pytest
from click.testing import CliRunner

import wight
from wight_cli.simulate import simulate

RULES = {"starting_cash": {"2": 900}, "trains": {"3+2": {"price": 280}}}
BATCH = ["--games", "2", "--bots", "greedy,random"]


def test_the_command_line_plays_by_them_in_other_processes_and_saves_them(tmp_path):
    rules = ["--rule", "trains.3+2.price=280", "--rule", "starting_cash.2=900"]
    out = ["--jobs", "2", "--out", tmp_path / "out.jsonl", "--logs", tmp_path]
    assert CliRunner().invoke(simulate, [*BATCH, *rules, *map(str, out)]).exit_code == 0
    line, file = json.loads(out[3].read_text().splitlines()[1]), wight.load_game(tmp_path / "game-000001.json")
    assert line == wight.play_game(wight.Batch(2, ["greedy", "random"], house_rules=RULES), 1)
    assert (file.house_rules, list(file.play().result["scores"].values())) == (RULES, line["scores"])


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("bank", "'bank' must be a key and a whole number"),
        ("bank=9000 bank=8000", "'bank' clashes"),
        ("bank=9000 bank.size=8000", "'bank.size' clashes"),
        ("trains.3+2.cost=280", "no 'cost' in `trains.3+2`"),
    ],
)
def test_the_command_line_names_a_bad_rule(rules, cause):
    done = CliRunner().invoke(simulate, [*BATCH, *(f"--rule={rule}" for rule in rules.split())])
    assert (done.exit_code > 0, cause in done.output) == (True, True), done.output
