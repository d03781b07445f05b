import pytest

from tests.engine.commands import (
    ACCEPT,
    DECLINE,
    PASS,
    buy_train,
    discard,
    happened,
    offered,
    play,
    refusal,
    to_act,
)
from tests.engine.positions import Table


def buying(table, cash=1000, **corporation):
    return table.corporation("IOW", cash=cash, **corporation).operating("IOW", "trains")


def with_seller(president="Bob", options="", trains="2+1 3+2", **corporation):
    table = Table(options=options, phase=3).corporation("C&N", price=90, trains=trains, **{president: 5})
    return buying(table, **{"cash": 125} | corporation)


def prices(game):
    return {offer["train"]: (offer["price"]["min"], offer["price"]["max"]) for offer in offered(game, "buy_train")}


@pytest.mark.parametrize(
    ("options", "cash", "may_pass"), [("", 250, False), ("site_rules", 250, True), ("site_rules", 251, False)]
)
def test_exactly_the_price_of_a_train_is_a_duty_to_buy_one_but_not_on_the_site(options, cash, may_pass):
    assert (PASS in buying(Table(options=options), cash).legal()) is may_pass


def test_the_duty_may_be_met_from_another_corporation():
    game = with_seller("Ann", cash=400)
    play(game, buy_train("2+1", "C&N", 10))
    assert PASS in game.legal()


def test_a_corporation_is_asked_until_it_is_at_the_limit():
    game = buying(Table(), cash=2000)
    play(game, *[buy_train("2+1")] * 3)
    assert (game.step, game.view()["depot"]) == ("trains", {"next": "2+1", "left": 2, "discarded": []})
    play(game, buy_train("2+1"))
    assert game.step == "trade"


def test_a_corporation_in_receivership_buys_one_train_and_only_from_the_depot():
    game = buying(Table().corporation("C&N", price=90, trains="2+1 2+1"), market=5)
    assert game.legal() == [buy_train("2+1")]
    play(game, buy_train("2+1"))
    assert game.corporation == "C&N"


def test_the_first_of_a_type_starts_its_phase_and_rusts_old_trains_even_discarded_ones():
    table = Table(phase=5, depot="6+3", discarded="3+2 4+2").corporation("C&N", price=90, trains="3+2 4+2")
    game = buying(table, trains="3+2")
    events = play(game, buy_train("6+3"))
    assert happened(events, "trains_rusted")[0]["corporations"] == ["C&N", "IOW"]
    assert (game.phase, game.trains("IOW"), game.trains("C&N")) == (6, ["6+3"], ["4+2"])
    assert (game.view()["depot"]["discarded"], game.view()["bank_privates"]) == (["4+2"], ["FFC"])


def test_a_new_phase_does_not_lengthen_the_set_of_operating_rounds_under_way():
    game = buying(Table(depot="3+2"), cash=300)
    play(game, buy_train("3+2"))
    assert (game.phase, game.round["kind"]) == (3, "stock")


def test_a_corporation_over_the_limit_discards_only_at_the_start_of_its_own_turn():
    table = Table(phase=5, depot="6+3").corporation("C&N", price=90, trains="4+2 4+2 5+3")
    game = buying(table, cash=500)
    assert not happened(play(game, buy_train("6+3")), "train_discarded")
    assert (to_act(game), game.legal()) == (("C&N", "discard"), [discard("4+2"), discard("5+3")])
    play(game, discard("5+3"))
    assert (game.step, game.treasury("C&N"), game.view()["depot"]["discarded"]) == ("track", 0, ["5+3"])


def test_a_discarded_train_sells_at_face_value_and_is_the_cheapest_train():
    game = buying(Table(phase=5, discarded="3+2"), cash=300)
    assert game.legal() == [buy_train("3+2")]
    assert play(game, buy_train("3+2"))[0]["discarded"]
    assert game.view()["depot"] == {"next": "5+3", "left": 1, "discarded": []}


def test_beside_a_discarded_train_of_its_type_the_depot_sells_the_new_one():
    game = buying(Table(phase=5, discarded="5+3"))
    assert offered(game, "buy_train") == [buy_train("5+3")]
    play(game, buy_train("5+3"))
    assert game.view()["depot"] == {"next": "6+3", "left": 2, "discarded": ["5+3"]}


def test_a_buyer_may_ask_for_the_discarded_train_if_there_is_one():
    game = buying(Table(phase=5, discarded="5+3"), cash=1000)
    assert refusal(game, buy_train("4+2") | {"discarded": True}).code == "no_such_train"
    assert refusal(game, buy_train("5+3") | {"discarded": "yes"}).code == "malformed_command"
    assert play(game, buy_train("5+3") | {"discarded": True})[0]["discarded"]
    assert game.view()["depot"] == {"next": "5+3", "left": 1, "discarded": []}
    assert refusal(game, buy_train("5+3") | {"discarded": True}).message == "The depot has no discarded 5+3."


def test_the_last_type_never_runs_out():
    game = buying(Table(phase=8), cash=1600)
    assert happened(play(game, buy_train("9+5"), buy_train("9+5")), "southern_railway_formed")
    assert game.view()["depot"] == {"next": "9+5", "left": None, "discarded": []}


def test_a_sellers_only_train_is_for_a_corporation_that_has_none():
    assert prices(with_seller(trains="2+1")) == {"2+1": (10, 120)}
    assert buying(Table().corporation("C&N", price=90, trains="2+1"), cash=120, trains="2+1").corporation == "C&N"


@pytest.mark.parametrize(("president", "options"), [("Ann", ""), ("Bob", "site_rules")])
def test_a_sale_goes_through_at_once_under_one_president_and_on_the_site(president, options):
    game = with_seller(president, options)
    play(game, buy_train("3+2", "C&N", 120))
    assert (game.trains("IOW"), game.treasury("IOW"), game.treasury("C&N")) == (["3+2"], 5, 120)


def test_another_president_is_asked_and_nothing_moves_until_they_accept():
    game = with_seller()
    play(game, buy_train("3+2", "C&N", 100))
    assert game.view()["to_act"] == {"player": "Bob", "corporation": "IOW", "step": "consent"}
    assert game.view()["consent"] == {"buyer": "IOW", "seller": "C&N", "train": "3+2", "price": 100}
    assert (game.legal(), game.trains("IOW"), game.treasury("C&N")) == ([ACCEPT, DECLINE], [], 0)
    play(game, ACCEPT)
    assert (game.trains("IOW"), game.trains("C&N"), game.treasury("C&N")) == (["3+2"], ["2+1"], 100)


def test_after_a_decline_that_type_can_be_asked_of_that_seller_only_at_a_higher_price():
    game = with_seller()
    play(game, buy_train("3+2", "C&N", 50), DECLINE)
    assert (game.player, prices(game)) == ("Ann", {"2+1": (10, 120), "3+2": (60, 120)})
    assert refusal(game, buy_train("3+2", "C&N", 40)).code == "already_declined"


def test_a_decline_does_not_end_the_step_even_if_only_a_pass_is_left_and_is_forgotten_with_the_turn():
    game = with_seller(trains="2+1")
    play(game, buy_train("2+1", "C&N", 120), DECLINE)
    assert (to_act(game), game.legal()) == (("IOW", "trains"), [PASS])
    play(game, PASS, PASS, PASS)
    assert (game.round["number"], prices(game)) == (2, {"2+1": (10, 120)})
