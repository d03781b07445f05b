"""The budget of steps, the hardest map, and what the search keeps."""

import json
import subprocess
import sys

import pytest

from tests.engine.positions import RYDE, Table
from tests.engine.search.maps import DENSEST
from tests.recordings import recording
from wight_engine import Game, IllegalCommand


def on_the_densest_map(trains, options=""):
    table = Table(phase=5, options=options).tiles(DENSEST)
    return table.corporation("IOW", trains=trains, tokens="G5-0 G7-0 J6-0").operating("IOW", "run")


def run_positions(name, every):
    first, *lines = recording(name)
    game = Game(first["players"], first["options"])
    for number, line in enumerate(lines):
        game.apply(line["command"])
        if "runs" in line and number % every == 0:
            yield game, line["runs"]["best_revenue"]["revenue"]


def test_the_densest_map_keeps_to_the_tile_supply():
    assert min(on_the_densest_map("9+5").view()["tile_supply"].values()) == 0


@pytest.mark.parametrize("budget", [0, 40, 1_000, 30_000])
def test_any_budget_gives_a_legal_run_and_only_the_best_is_called_exact(budget):
    cut_short = 0
    for game, best in run_positions("random-0004", every=3):
        found = game.best_run(budget=budget)
        assert game.price_run(found["routes"])["revenue"] == found["revenue"] <= best
        assert found["revenue"] == best or not found["exact"]
        cut_short += not found["exact"]
    assert cut_short


def test_a_small_budget_gives_most_of_the_revenue():
    pairs = [(game.best_run(budget=3_000)["revenue"], best) for game, best in run_positions("random-0022", every=1)]
    assert sum(found for found, _ in pairs) >= 0.9 * sum(best for _, best in pairs)


def test_what_was_asked_before_never_changes_an_answer():
    questions = [(goal, budget) for goal in ("revenue", "total") for budget in (500, 20_000, 8_000_000)]
    for game, _ in run_positions("random-0012", every=7):
        warm = [game.best_run(goal, budget=budget) for goal, budget in questions * 2]
        cold = [Game.restore(game.snapshot()).best_run(goal, budget=budget) for goal, budget in questions]
        assert warm == cold * 2


def test_an_answer_is_the_callers_to_change():
    game = Table().tiles(RYDE).corporation("IOW", trains="2+1").operating("IOW", "run")
    game.best_run()["routes"][0]["path"].clear()
    assert sorted(game.best_run()["routes"][0]["path"]) == ["I3-0", "J4-0"]


def test_outside_its_run_a_corporation_is_answered_for_its_trains_on_todays_map():
    game = Table().tiles(RYDE).corporation("IOW", trains="2+1").corporation("C&N").stock_round()
    assert game.best_run(corporation="IOW")["revenue"] == 50
    for without_a_run in ("C&N", "FYN"):
        assert game.best_run(corporation=without_a_run) == {"revenue": 0, "subsidy": 0, "routes": [], "exact": True}
    with pytest.raises(IllegalCommand, match="name one"):
        game.best_run()


# In a process of its own, so that its peak memory is the search's.
SEARCH = """
import json, re, sys
from pathlib import Path
from wight_engine import Game
run = Game.restore(json.load(sys.stdin)).best_run()
print(json.dumps([run, int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="peak memory is read from /proc")
@pytest.mark.parametrize(
    ("trains", "options"),
    [
        ("9+5 9+5", "re_enter_hexes"),
        pytest.param("6+3 5+3 5+3", "", marks=pytest.mark.slow),
        pytest.param("5+3 4+2", "re_enter_hexes", marks=pytest.mark.slow),
    ],
)
def test_on_the_densest_map_the_search_ends_with_a_legal_run_in_under_500_mb(trains, options):
    game = on_the_densest_map(trains, options)
    answer = subprocess.check_output([sys.executable, "-c", SEARCH], input=json.dumps(game.snapshot()), text=True)
    run, kilobytes = json.loads(answer)
    assert len(run["routes"]) == len(trains.split())
    assert game.price_run(run["routes"])["revenue"] == run["revenue"] > game.best_run(budget=0)["revenue"]
    assert kilobytes < 500_000
