"""The search's steps and tie-breaks, which are part of revision 2.

A receiver's run is replaced by the one that the search finds, so a stored game plays the same only while the search
gives the same routes. If one of these figures has to change, the rules need a new revision that keeps the old search.
"""

import json
import zlib

import pytest

from tests.engine.search.test_budget import on_the_densest_map, run_positions
from wight_engine.rules.operating.run import RECEIVERS_BUDGET

BUDGETS = (0, 300, 3_000, 30_000, RECEIVERS_BUDGET)


def fingerprint(runs):
    return zlib.crc32(json.dumps(runs, sort_keys=True).encode())


def test_a_receivers_budget_is_that_of_revision_2():
    assert RECEIVERS_BUDGET == 8_000_000


@pytest.mark.parametrize(("name", "pinned"), [("random-0004", 1_178_123_801), ("random-0012", 1_007_199_873)])
def test_recorded_positions_keep_their_routes_at_every_budget(name, pinned):
    runs = [game.best_run(budget=budget) for game, _ in run_positions(name, every=3) for budget in BUDGETS]
    assert fingerprint(runs) == pinned


@pytest.mark.parametrize(
    ("trains", "steps", "pinned"), [("2+1", 184, 3_091_712_098), ("2+1 2+1", 87_060, 1_258_039_608)]
)
def test_a_search_needs_as_many_steps_as_ever(trains, steps, pinned):
    game = on_the_densest_map(trains)
    runs = [game.best_run(budget=steps - 1), game.best_run(budget=steps)]
    assert ([run["exact"] for run in runs], fingerprint(runs)) == ([False, True], pinned)


def test_a_search_that_is_cut_short_keeps_its_routes():
    assert fingerprint(on_the_densest_map("9+5 8+4").best_run(budget=200_000)) == 641_710_167
