"""Strict mypy on a user's program, in a folder of its own: it accepts the program, and catches each slip."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

PROGRAM = Path(__file__).with_name("program.py").read_text(encoding="utf-8")
SLIPS = {
    "key_of_a_view": ('view()["corporations"]', 'view()["corporation"]'),
    "nested_key_of_a_view": ('["IOW"]["cash"]', '["IOW"]["treasury"]'),
    "round_for_a_step": ('game.step == "dividend"', 'game.step == "stock"'),
    "goal": ('best_run("total")', 'best_run("profit")'),
    "kind_of_dividend": ('"kind": "payout"', '"kind": "pay"'),
    "range_for_a_number": ('offer["amount"]["min"] < 20', 'offer["amount"] < 20'),
    "type_of_an_offer": ('offer["type"] == "place_token"', 'offer["type"] == "token"'),
    "type_of_a_command": ('apply({"type": "bid",', 'apply({"type": "raise",'),
    "text_for_a_number": ('"amount": 5}', '"amount": "5"}'),
    "missing_field": ('"bid", "amount": 5}', '"bid"}'),
    "field_of_an_event": ('event["per_share"]', 'event["amount"]'),
    "type_of_an_event": ('"dividend_paid"', '"dividends_paid"'),
    "refusal_code": ('"wrong_step"', '"wrong_turn"'),
    "key_of_the_components": ('["2+1"]["price"]', '["2+1"]["cost"]'),
    "key_of_a_line": ('line["scores"]', 'line["score"]'),
    "rate_that_may_be_none": ('["win_rate"] or 0', '["win_rate"]'),
    "key_of_the_statistics": ('[0]["prices"]', '[0]["price"]'),
    "key_of_the_analysis": ('["best"]["exact"]', '["played"]["exact"]'),
    "file_format": ('"18xx"', '"json"'),
    "name_in_the_package": ("wight.load_game", "wight.open_game"),
    "run_for_its_routes": ('best_run(game["id"])["routes"]', 'best_run(game["id"])'),
    "nested_key_of_an_answer": ('["depot"]["next"]', '["depot"]["train"]'),
    "key_of_the_limits": ('"max_entries"', '"max_moves"'),
    "key_of_a_forecast": ('["winners"]', '["winner"]'),
    "nobody_to_act": ('return to_act["player"]', 'return played["state"]["to_act"]["player"]'),
}


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    """The file and line of each error, from one run over the program and a copy of it for each slip."""
    folder = tmp_path_factory.mktemp("project")
    (folder / "correct.py").write_text(PROGRAM)
    for name, (right, wrong) in SLIPS.items():
        (folder / f"{name}.py").write_text(PROGRAM.replace(right, wrong))
    run = subprocess.run([sys.executable, "-m", "mypy", "--strict", "."], cwd=folder, capture_output=True, text=True)
    assert f"checked {len(SLIPS) + 1} source files" in run.stdout, run.stdout + run.stderr
    found = re.findall(r"^(.+)\.py:(\d+): error: (.*)", run.stdout, re.MULTILINE)
    return [(file, int(line), text) for file, line, text in found]


def test_the_correct_program_passes(errors):
    assert [error for error in errors if error[0] not in SLIPS] == []


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_caught_on_its_own_line(errors, slip):
    right, _ = SLIPS[slip]
    assert PROGRAM.count(right) == 1
    line = PROGRAM[: PROGRAM.index(right)].count("\n") + 1
    assert line in {number for file, number, _ in errors if file == slip}
