import pytest

from tests.engine.commands import PASS, buy_train, happened, play, play_quietly, status
from tests.engine.positions import Table, five_railways


def nationalised_by_round(game):
    rounds = []
    while not game.is_over:
        now = game.round
        events = play_quietly(game, until=lambda game, now=now: game.round != now)
        rounds.append({event["corporation"] for event in happened(events, "corporation_nationalised")})
    return rounds


def test_it_begins_at_the_end_of_the_round_in_which_every_president_has_a_train():
    table = Table(phase=8).corporation("IOW", cash=800).corporation("C&N", price=90, market=5)
    game = table.operating("IOW", "trains")
    events = play(game, buy_train("9+5"))
    assert happened(events, "nationalisation_began")
    assert (game.round["number"], game.view()["building_closed"]) == (2, False)


def test_a_corporation_that_has_not_even_floated_holds_it_up_and_the_next_stock_round_closes_building():
    game = Table(phase=9).corporation("IOW", trains="6+3").corporation("C&N", Bob=2).operating()
    play_quietly(game, until=lambda game: game.step == "trade")
    assert (game.view()["nationalisation"], game.view()["building_closed"]) == (False, True)


def test_it_can_begin_at_the_end_of_a_stock_round():
    game = five_railways(Table(phase=9)).stock_round()
    assert happened(play(game, PASS, PASS), "nationalisation_began")


def test_the_lowest_payer_goes_with_the_next_lowest_and_the_game_ends_when_two_are_left():
    game = five_railways(Table(phase=9).nationalisation()).operating()
    assert nationalised_by_round(game) == [{"C&N", "IWNJ"}, {"FYN", "IOW"}]
    assert (game.result["reason"], "nationalised" in status(game, "S&C")) == ("nationalisation", False)


@pytest.mark.parametrize("option", ["last_two_run", "site_rules"])
def test_with_last_two_run_it_goes_on_until_none_is_left(option):
    game = five_railways(Table(options=option, phase=9).nationalisation()).operating()
    assert nationalised_by_round(game) == [{"C&N", "IWNJ"}, {"FYN", "IOW"}, {"S&C"}]


@pytest.mark.parametrize(("options", "rounds"), [("", 1), ("last_two_run", 2)])
def test_the_last_two_run_again_only_under_that_option(options, rounds):
    game = five_railways(Table(options=options, phase=9).nationalisation(), without="S&C").operating()
    assert nationalised_by_round(game) == [{"C&N", "IWNJ"}, {"FYN", "IOW"}][:rounds]


def test_all_that_tie_for_the_lowest_go_and_what_is_withheld_counts_as_nothing():
    table = five_railways(Table(phase=9).nationalisation(), without="S&C")
    game = table.corporation("S&C", market=5, trains="6+3").corporation("VYSC").corporation("NGStL").operating()
    assert nationalised_by_round(game)[0] == {"S&C", "VYSC", "NGStL"}


def test_a_nationalised_corporation_operates_no_more_and_its_shares_keep_their_price():
    game = five_railways(Table(phase=9).nationalisation()).operating()
    play_quietly(game, until=lambda game: game.round["number"] == 2)
    price = game.price("C&N")
    assert "C&N" not in game.view()["operating_order"]
    play_quietly(game)
    assert game.price("C&N") == price


def test_operating_rounds_are_numbered_on_within_the_turn():
    game = five_railways(Table(options="last_two_run", phase=9)).operating()
    play_quietly(game)
    assert game.round == {"kind": "operating", "turn": 2, "number": 4}
