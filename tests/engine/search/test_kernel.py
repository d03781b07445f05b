"""The kernel against the Python search, and what it owes to the process around it."""

import random
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.engine.positions import Table
from tests.engine.search.maps import DENSEST, grow, scatter_tokens
from tests.engine.search.test_brute_force import FLEETS, OPTION_SETS
from tests.engine.search.test_budget import on_the_densest_map, run_positions
from wight_engine import DEFAULT_BUDGET, Game
from wight_engine.rules.operating.run import terms_of
from wight_engine.search import finding, native
from wight_engine.search.scoring import Scores

pytestmark = pytest.mark.skipif(not native.IN_USE, reason="the search kernel is not in use: `make kernel` builds it")

GOALS = ("revenue", "total")


def question(state, corporation, goal):
    terms = terms_of(state, state.corporations[corporation])
    table_of = {train: Scores(train, terms.fares, goal) for train in terms.trains}
    return state.board, terms, [table_of[train] for train in reversed(terms.trains)]


def kernel_alone(*arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(finding, "find")  # no falling back
        return native.find(*arguments)


def compare(asked, budgets):
    """Returns whether each answer was exact."""
    answers = [kernel_alone(*asked, steps) for steps in budgets]
    assert answers == [finding.find(*asked, steps) for steps in budgets], budgets
    return [exact for _, exact in answers]


def least_exact_budget(asked, most):
    low, high = -1, most
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if kernel_alone(*asked, middle)[1] else (middle, high)
    return high


def generated(rng, options):
    """A small map or, one time in four, the densest. With no train, the corporation leases one."""
    name, trains = rng.choice(["IWNJ", "C&N", "NGStL", "IOW"]), rng.choice([*FLEETS, "3+2 4+2 5+3", "2+1 2+1 3+2 3+2"])
    table, is_dense = Table(options=options, phase=rng.choice([2, 3, 5, 7])), rng.random() < 0.25
    if is_dense and not table.state.rules.two_player_map:
        table.tiles(DENSEST)
    table.corporation(name, trains=trains, insolvent=not trains).corporation("S&C").bankrupt("BHI&R")
    grow(table.state, rng, name, lays=rng.randint(0, 70))
    scatter_tokens(table.state, rng, name, [name, name, "S&C", "S&C", "BHI&R", None])
    table.state.building_closed, table.state.nationalisation = rng.random() < 0.2, rng.random() < 0.2
    return question(table.state, name, rng.choice(GOALS))


def compare_on_generated_maps(options, seeds, most):
    """The least budget that is exact, and the one before it, show that both count the very same steps."""
    seen = set()
    for seed in seeds:
        print(f"Seed {seed}")
        rng = random.Random(f"{options} {seed}")
        asked = generated(rng, options)
        enough = least_exact_budget(asked, most)
        budgets = [0, rng.randint(1, 50), rng.randint(0, enough), enough * 3 // 4, max(enough - 1, 0), enough]
        seen.update(compare(asked, budgets))
    return seen


@pytest.mark.parametrize("options", OPTION_SETS)
def test_the_kernel_takes_the_steps_of_the_python_search_and_gives_its_routes(options):
    assert compare_on_generated_maps(options, range(12), most=30_000) == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("options", OPTION_SETS)
def test_and_on_more_maps_with_more_steps(options):
    assert compare_on_generated_maps(options, range(100, 125), most=400_000) == {True, False}


def test_and_with_every_budget_from_0_up():
    game = on_the_densest_map("2+1 2+1", "no_skip_towns")
    asked = question(game._state, "IOW", "total")
    enough = least_exact_budget(asked, DEFAULT_BUDGET)
    assert compare(asked, [*range(200), *range(200, enough, enough // 50), enough]).count(True) == 1


def test_and_in_recorded_games():
    for game, _ in run_positions("random-0012", every=3):
        for goal in GOALS:
            assert compare(question(game._state, game.corporation, goal), [0, 5_000, DEFAULT_BUDGET])[-1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("trains", "options"), [("9+5", ""), ("9+5 9+5", "re_enter_hexes"), ("4+2 3+2", ""), ("3+2 3+2 2+1 2+1", "")]
)
def test_and_on_the_densest_map_with_the_default_budget(trains, options):
    compare(question(on_the_densest_map(trains, options)._state, "IOW", "revenue"), [DEFAULT_BUDGET])


def test_a_budget_beyond_64_bits_is_as_good_as_any():
    game = on_the_densest_map("3+2")
    assert game.best_run(budget=10**30) == game.best_run()


def test_more_trains_than_the_kernel_takes_are_left_to_python():
    asked = question(on_the_densest_map("2+1 " * 9)._state, "IOW", "revenue")
    assert native.find(*asked, 0) == finding.find(*asked, 0)


@pytest.mark.parametrize("steps", [0, 20_000, DEFAULT_BUDGET])
def test_an_error_in_a_table_of_scores_comes_through(steps):
    class Broken(dict):
        def __setitem__(self, shape, price):
            raise LookupError("no price")

    board, terms, tables = question(on_the_densest_map("2+1 2+1")._state, "IOW", "revenue")
    broken = type(tables[0])(tables[0].train, terms.fares, "revenue")  # compiled code takes no imitation
    broken.shapes = Broken()
    with pytest.raises(LookupError, match="no price"):
        native.find(board, terms, [tables[0], broken], steps)


def test_other_threads_run_during_a_search():
    asked, has_run = question(on_the_densest_map("6+3 5+3")._state, "IOW", "revenue"), threading.Event()
    native.find(*asked, DEFAULT_BUDGET)  # so that no shape is left to price in Python
    gate, interval = threading.Lock(), sys.getswitchinterval()
    gate.acquire()
    sys.setswitchinterval(600)  # now only a thread that gives up the GIL lets another run
    try:
        threading.Thread(target=lambda: gate.acquire() and has_run.set()).start()
        gate.release()
        assert any(native.find(*asked, DEFAULT_BUDGET) and has_run.is_set() for _ in range(20))
    finally:
        sys.setswitchinterval(interval)


def test_threads_that_share_a_board_get_the_same_answers():
    game, budgets = on_the_densest_map("4+2 3+2 3+2"), range(0, 400_000, 25_000)
    alone = Game.restore(game.snapshot())
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda budget: game.copy().best_run(budget=budget), budgets))
    assert answers == [alone.best_run(budget=budget) for budget in budgets]


def test_a_signal_stops_a_search_that_would_take_ages():
    game = on_the_densest_map("4+2 4+2 4+2 4+2 4+2 4+2", "re_enter_hexes")
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.2)
    try:
        with pytest.raises(KeyboardInterrupt):
            game.best_run(budget=10**15)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
