"""What a run may be, and what it earns. Each way to break these rules is in refusals.py."""

import pytest

from tests.engine.commands import happened, play, refusal, route, run
from tests.engine.positions import BOTH_NEWPORTS, COAST, EAST, INLAND, NEWPORT, RYDE, Table
from wight_engine import IllegalCommand


def running(table, trains, **corporation):
    return table.tiles(EAST).corporation("IOW", trains=trains, **corporation).operating("IOW", "run")


def earns(game, *routes):
    priced = game.price_run(routes)
    return priced["revenue"], priced["subsidy"]


@pytest.mark.parametrize(("train", "income"), [("3+2", (110, 0)), ("4+2", (110, 10)), ("5+3", (110, 20))])
def test_every_city_counts_then_the_best_towns_and_then_halts_as_far_as_there_is_room(train, income):
    assert earns(running(Table(), train), route(train, INLAND)) == income


@pytest.mark.parametrize(("halts", "income"), [(0, (110, 0)), (1, (100, 10)), (2, (80, 20))])
def test_a_route_may_count_halts_in_place_of_its_poorest_towns(halts, income):
    assert earns(running(Table(), "3+2"), route("3+2", INLAND, halts=halts)) == income


def test_a_priced_route_names_its_counted_stops_and_is_valid_in_a_command():
    game = running(Table(), "3+2")
    (priced,) = game.price_run([route("3+2", INLAND, halts=1)])["routes"]
    assert priced["counted"] == ["I3-0", "J4-0", "I5-0", "H8-0", "J8-0"]
    assert happened(play(game, run(priced)), "routes_run")[0]["routes"] == [priced]


@pytest.mark.parametrize(("phase", "pier"), [(2, 0), (3, 20), (5, 40)])
def test_the_piers_revenue_goes_by_the_colour_of_the_phase(phase, pier):
    game = Table(phase=phase).tiles("I3:758:0").corporation("IOW", trains="3+2").operating("IOW", "run")
    assert earns(game, route("3+2", "I3-0 J2-0")) == (50 + pier, 0)


def test_routes_hang_together_through_a_chain_and_only_one_needs_the_home():
    game = running(Table(), "2+1 2+1 2+1", tokens="J6-0")
    assert earns(game, route("2+1", "I3-0 J4-0"), route("2+1", "J6-0 J8-0"), route("2+1", "J4-0 J6-0")) == (150, 0)


def test_a_run_may_pass_one_blocked_city_and_end_at_another():
    table = Table().tiles(EAST).corporation("C&N", tokens="J4-0 J8-0").corporation("IOW", trains="4+2")
    assert earns(table.operating("IOW", "run"), route("4+2", COAST)) == (100, 0)


def test_the_one_pass_through_a_blocked_city_is_for_all_trains_together():
    table = Table().tiles(EAST).corporation("C&N", tokens="J4-0 J6-0")
    game = table.corporation("IOW", trains="3+2 3+2", tokens="J8-0").operating("IOW", "run")
    assert refusal(game, run(route("3+2", INLAND), route("3+2", "J8-0 J6-0 J4-0"))).code == "blocked"


def test_with_re_enter_hexes_a_route_may_come_back_to_a_hex():
    table = Table(options="re_enter_hexes").tiles(NEWPORT).corporation("IWNJ", trains="3+2")
    assert earns(table.operating("IWNJ", "run"), route("3+2", BOTH_NEWPORTS)) == (110, 10)


def test_with_no_skip_towns_the_towns_must_fit_and_halts_have_only_what_is_left():
    game = running(Table(options="no_skip_towns"), "3+2 4+2")
    assert earns(game, route("4+2", INLAND, halts=1)) == (110, 10)
    assert refusal(game, run(route("4+2", INLAND, halts=2))).code == "bad_halts"
    assert refusal(game, run(route("3+2", INLAND, halts=1))).code == "bad_halts"


def test_once_building_is_closed_halts_never_count():
    game = running(Table(phase=9).building_closed(), "6+3")
    assert earns(game, route("6+3", INLAND)) == earns(game, route("6+3", INLAND, halts=0)) == (110, 0)
    assert refusal(game, run(route("6+3", INLAND, halts=1))).code == "bad_halts"


def test_during_nationalisation_a_train_counts_only_m_stops_and_towns_come_before_halts():
    game = running(Table(phase=9).nationalisation(), "4+2 6+3")
    assert earns(game, route("4+2", INLAND)) == (100, 0)
    assert earns(game, route("6+3", INLAND)) == earns(game, route("6+3", INLAND, halts=1)) == (110, 10)
    assert refusal(game, run(route("6+3", INLAND, halts=2))).code == "bad_halts"


def test_a_corporation_whose_track_leads_only_to_a_halt_is_not_asked_to_run():
    game = Table().tiles("G7:761:0").corporation("IWNJ", cash=250, trains="2+1").operating("IWNJ", "run")
    assert game.step == "trains"


def test_an_empty_run_is_legal_when_no_route_can_include_the_home():
    table = Table().tiles("J6:746:0 J8:115:3").corporation("IOW", trains="2+1", tokens="J6-0")
    game = table.operating("IOW", "run")
    assert game.best_run() == {"revenue": 0, "subsidy": 0, "routes": [], "exact": True}
    assert play(game, run())[0]["text"] == "IOW runs no train."


def test_an_empty_run_is_legal_in_receivership_but_only_during_nationalisation():
    def receiver(table):
        return table.tiles(RYDE).corporation("IOW", market=5, trains="6+3").operating()

    assert refusal(receiver(Table(phase=9)), run()).code == "must_run"
    assert happened(play(receiver(Table(phase=9).nationalisation()), run()), "routes_run")


def test_a_best_run_earns_what_it_says_and_a_tie_in_the_total_goes_to_revenue():
    game = running(Table(), "4+2")
    for goal in ("revenue", "total"):
        best = game.best_run(goal)
        assert (best["revenue"], best["subsidy"]) == earns(game, *best["routes"]) == (130, 0)


def test_a_best_run_can_be_asked_for_any_corporation_at_any_step():
    game = Table().tiles(RYDE).corporation("IOW", trains="2+1").stock_round()
    assert game.best_run(corporation="IOW")["revenue"] == 50
    assert game.best_run(corporation="C&N")["routes"] == []


@pytest.mark.parametrize(
    ("question", "code"),
    [
        ({"goal": "fame"}, "malformed_command"),
        ({"budget": -1}, "malformed_command"),
        ({"budget": 1.5}, "malformed_command"),
        ({"corporation": "GWR"}, "unknown_name"),
        ({"corporation": ["IOW"]}, "unknown_name"),
    ],
)
def test_a_best_run_that_makes_no_sense_is_refused(question, code):
    with pytest.raises(IllegalCommand) as refused:
        running(Table(), "2+1").best_run(**question)
    assert refused.value.code == code
