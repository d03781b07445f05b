import pytest

from tests.engine.commands import PASS, buy_train, happened, play, refusal, route, run, status
from tests.engine.positions import EAST, INLAND, RYDE, Table


def leasing(table):
    return table.tiles(EAST).corporation("IOW", insolvent=True).operating("IOW", "run")


def earns(game, train, path, **halts):
    priced = game.price_run([route(train, path, **halts)])
    return priced["revenue"], priced["subsidy"]


@pytest.mark.parametrize(("tiles", "insolvent"), [(RYDE, True), ("", False)])
def test_a_corporation_that_ends_its_turn_with_a_route_and_no_train_is_insolvent(tiles, insolvent):
    game = Table().tiles(tiles).corporation("IOW").operating()
    play(game, PASS)
    assert ("insolvent" in status(game, "IOW")) is insolvent


def test_a_corporation_in_receivership_is_insolvent_in_time_for_its_run():
    game = Table().tiles(RYDE).corporation("IOW", market=5).operating()
    assert (game.step, game.view()["run"]["leased"]) == ("run", True)


def test_cash_for_the_cheapest_train_ends_insolvency_before_the_run_so_that_nothing_runs():
    game = Table().tiles(RYDE).corporation("IOW", cash=250, insolvent=True).operating()
    assert happened(play(game, PASS), "insolvency_ended")
    assert game.step == "trains"


def test_a_lease_is_withheld_and_a_train_bought_with_it_ends_insolvency_with_the_turn():
    game = Table().tiles(RYDE).corporation("IOW", cash=200, insolvent=True).operating("IOW", "run")
    play(game, run(route("2+1", "I3-0 J4-0")))
    assert (game.treasury("IOW"), game.price("IOW")) == (280, 90)
    assert happened(play(game, buy_train("2+1")), "insolvency_ended")


def test_the_leased_train_is_the_cheapest_type_even_a_discarded_one():
    game = leasing(Table(phase=5, discarded="3+2"))
    assert game.view()["run"]["trains"] == ["3+2"]
    assert refusal(game, run(route("5+3", INLAND))).code == "no_such_train"


@pytest.mark.parametrize(("depot", "revenue"), [("3+2", 100), ("6+3", 160), ("9+5", 180)])
def test_a_leased_train_earns_40_and_20_for_each_of_up_to_m_stops_and_no_subsidy(depot, revenue):
    assert earns(leasing(Table(depot=depot)), depot, INLAND) == (revenue, 0)


@pytest.mark.parametrize("halts", [0, 1, 9, -1])
def test_halts_is_ignored_on_a_leased_train(halts):
    assert earns(leasing(Table(depot="9+5")), "9+5", INLAND, halts=halts) == (180, 0)


def test_a_leased_train_counts_no_halts_once_building_is_closed():
    assert earns(leasing(Table(phase=9).building_closed()), "9+5", INLAND, halts=2) == (140, 0)


def test_with_no_skip_towns_a_leased_trains_towns_must_fit_into_m():
    game = leasing(Table(options="no_skip_towns", depot="4+2"))
    assert refusal(game, run(route("4+2", INLAND))).code == "too_long"


@pytest.mark.parametrize("option", ["original_insolvency", "original_game"])
def test_in_the_first_edition_a_leased_train_runs_like_an_owned_one_for_half_and_full_subsidies(option):
    game = leasing(Table(options=option, depot="5+3"))
    assert earns(game, "5+3", INLAND) == (55, 20)
    assert earns(game, "5+3", INLAND, halts=1) == (55, 10)


@pytest.mark.parametrize(
    ("options", "revenue"), [("simplified_insolvency", 140), ("simplified_insolvency site_rules", 80)]
)
def test_with_simplified_insolvency_any_run_earns_40_and_20_times_m_but_not_on_the_site(options, revenue):
    game = leasing(Table(options=options, depot="5+3"))
    assert earns(game, "5+3", "I3-0 J4-0") == (revenue, 0)
    assert refusal(game, run()).code == "must_run"
