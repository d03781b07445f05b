import pytest

from tests.engine.commands import PASS, PAY_OUT, WITHHOLD, happened, play, route, run, status
from tests.engine.positions import EAST, INLAND, Table

RUN = run(route("4+2", INLAND))  # £110, and a subsidy of £10


def running(table=None, **corporation):
    return (table or Table(phase=4)).tiles(EAST).corporation("IOW", trains="4+2", **corporation).operating("IOW", "run")


def test_a_payout_gives_players_a_tenth_for_each_share_and_the_treasury_only_the_subsidy():
    game = running(Ann=4, Bob=1, market=2)
    play(game, RUN)
    assert (game.view()["earnings"], game.treasury("IOW")) == ({"revenue": 110, "subsidy": 10}, 0)
    play(game, PAY_OUT)
    assert (game.cash("Ann"), game.cash("Bob"), game.treasury("IOW")) == (544, 511, 10)


def test_withholding_fills_the_treasury_and_drops_the_price_two_cells():
    game = running()
    play(game, RUN, WITHHOLD)
    assert (game.cash("Ann"), game.treasury("IOW"), game.price("IOW")) == (500, 120, 90)


@pytest.mark.parametrize(("before", "after"), [(116, 116), (110, 122), (54, 62), (36, 54), (26, 54), (7, 47)])
def test_the_price_rises_two_cells_for_each_multiple_of_itself_paid_out_and_eight_at_most(before, after):
    game = running(price=before)
    play(game, RUN, PAY_OUT)
    assert game.price("IOW") == after


def test_with_nothing_to_pay_a_corporation_withholds_unasked_and_has_operated():
    game = Table().corporation("IOW", operated=False).operating()
    play(game, PASS)
    assert (game.price("IOW"), status(game, "IOW")) == (90, ["floated", "operated"])


@pytest.mark.parametrize(("shares", "event"), [({"Ann": 5}, "dividend_paid"), ({"market": 5}, "revenue_withheld")])
def test_during_nationalisation_a_president_pays_out_unasked_and_a_receiver_withholds_as_ever(shares, event):
    game = running(Table(phase=9).nationalisation(), **shares)
    assert happened(play(game, RUN), event)[0]["revenue"] == 100


def test_privates_pay_their_owners_at_the_start_of_each_operating_round():
    game = Table(phase=3).corporation("IOW").privates(Ann="BHC RPSC", bank="YHC").operating()
    assert game.cash("Ann") == 535
    play(game, PASS)
    assert (game.round["number"], game.cash("Ann")) == (2, 570)


def test_corporations_operate_by_price_and_on_one_cell_from_the_top():
    table = Table().corporation("IOW", price=90).corporation("C&N", price=90).corporation("FYN", price=95)
    game = table.corporation("IWNJ", Ann=2).operating()
    assert game.view()["operating_order"] == ["FYN", "IOW", "C&N"]
