"""The search against trying everything, on small generated maps."""

import random
from itertools import count, product

import pytest

from tests.engine.positions import Table
from tests.engine.search.maps import grow, scatter_tokens
from tests.engine.search.plain import PlainMap
from wight_engine import OPTIONS, IllegalCommand

FLEETS = ("2+1", "9+5", "2+1 2+1", "3+2 4+2", "4+2 4+2", "6+3 9+5", "2+1 3+2 3+2", "2+1 2+1 2+1 3+2", "", "")
JOINT_RULES = {"no_home", "not_joined"}
MOST_RUNS = 2_500
KEYS = {"revenue": lambda r, s: (r, s), "total": lambda r, s: (r + s, r)}


def generated(rng, options):
    """A corporation at its run, among the tokens of a rival and of a bankrupt. With no train, it leases one."""
    name, trains = rng.choice(["IWNJ", "C&N", "NGStL", "IOW", "IOW"]), rng.choice(FLEETS)
    table = Table(options=options, phase=rng.choice([2, 3, 5]))
    table.corporation(name, trains=trains, insolvent=not trains).corporation("S&C").bankrupt("BHI&R")
    grow(table.state, rng, name, lays=rng.randint(12, 30))
    scatter_tokens(table.state, rng, name, [name, name, "S&C", "S&C", "S&C", "BHI&R", None])
    table.state.building_closed, table.state.nationalisation = rng.random() < 0.2, rng.random() < 0.2
    game = table.operating(name, "run")
    return game if (game.step, game.corporation) == ("run", name) else None


def candidates(game, train, paths):
    """Each way that one train may run, with every number of halts, and the track that it uses."""
    for path, pieces in paths:
        for halts in range(len(path)):
            route = {"train": train, "path": path, "halts": halts}
            quote = game.quote([route])
            if {problem["code"] for problem in quote["problems"]} - JOINT_RULES:
                break
            yield route, pieces


def every_income(game):
    """The revenue and subsidy of every legal run; None if there are too many to try."""
    paths = PlainMap.of(game).paths()
    if len(paths) > 400:
        return None
    runs = [([], frozenset())]
    for train in game.view()["run"]["trains"]:
        ways = list(candidates(game, train, paths))
        runs += [([*run, r], used | more) for (run, used), (r, more) in product(runs, ways) if not used & more]
        if len(runs) > MOST_RUNS:
            return None
    incomes = set()
    for routes, _ in runs:
        try:
            price = game.price_run(routes)
        except IllegalCommand:
            continue
        incomes.add((price["revenue"], price["subsidy"]))
    return incomes


def compare_on_generated_maps(options, maps):
    compared = trains_run = 0
    for seed in count():
        game = generated(random.Random(f"{options} {seed}"), options)
        incomes = game and every_income(game)
        if not incomes:
            continue
        for goal, key in KEYS.items():
            found = game.best_run(goal)
            best = max(incomes, key=lambda income: key(*income))
            assert (found["revenue"], found["subsidy"], found["exact"]) == (*best, True), f"seed {seed}, {goal}"
            assert game.price_run(found["routes"]) | {"exact": True} == found
        compared, trains_run = compared + 1, trains_run + len(found["routes"])
        if compared == maps:
            break
    return trains_run


OPTION_SETS = ["", *OPTIONS, "re_enter_hexes no_skip_towns original_insolvency"]


@pytest.mark.parametrize("options", OPTION_SETS)
def test_the_search_finds_what_trying_every_run_finds(options):
    assert compare_on_generated_maps(options, maps=12) > 12


@pytest.mark.parametrize("options", ["", "re_enter_hexes no_skip_towns original_insolvency"])
def test_so_does_the_search_in_two_passes_that_large_maps_get(options, monkeypatch):
    monkeypatch.setattr("wight_engine.search.native.IN_USE", False)
    monkeypatch.setattr("wight_engine.search.choosing.MANY_ROUTES", 0)
    monkeypatch.setattr("wight_engine.search.ranking.LONGEST_KEPT", 0)
    assert compare_on_generated_maps(options, maps=20) > 20


@pytest.mark.slow
@pytest.mark.parametrize("options", OPTION_SETS)
def test_and_on_many_more_maps(options):
    assert compare_on_generated_maps(options, maps=60) > 60
