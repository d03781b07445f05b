import pytest

from tests.engine.commands import PASS, bid, buy_private, offered, par, play, refusal, to_act
from tests.engine.positions import NAMES
from wight_engine import Game


def unopposed(game, *choices):
    """Nobody bids, so each opener in turn takes an item for nothing."""
    for choice in choices:
        play(game, *[PASS] * len(game.players), choice)


def test_a_bid_runs_from_five_over_the_last_to_the_cash_less_the_cheapest_item():
    game = Game(NAMES[:2])
    play(game, bid(12))
    assert offered(game, "bid") == [{"type": "bid", "amount": {"min": 17, "max": 970, "step": 1}}]


def test_a_pass_is_final_for_that_auction():
    game = Game(NAMES[:3])
    play(game, PASS, bid(5), bid(10))
    assert game.player == "Bob"
    assert game.view()["auction"] | {"items": []} == {"items": [], "bid": 10, "bidder": "Cat", "passed": ["Ann"]}


def test_a_player_who_cannot_bid_is_still_asked():
    game = Game(NAMES[:2])
    play(game, bid(970))
    assert (game.player, game.legal()) == ("Bob", [PASS])


def test_the_last_player_left_wins_at_once_with_any_bid():
    game = Game(NAMES[:3])
    play(game, PASS, PASS, bid(5))
    assert (to_act(game), game.cash("Cat")) == (("Cat", "choose"), 665)


def test_when_nobody_bids_the_opener_wins_for_nothing():
    game = Game(NAMES[:3])
    play(game, PASS, PASS, PASS)
    assert (to_act(game), game.cash("Ann")) == (("Ann", "choose"), 670)


def test_the_player_after_the_winner_opens_the_next_auction():
    game = Game(NAMES[:3])
    play(game, PASS, bid(5), PASS, buy_private("BHC"))
    assert to_act(game) == ("Cat", "bid")


def test_a_winner_who_can_pay_for_nothing_takes_the_cheapest_private_for_all_their_cash():
    game = Game(NAMES[:2])
    play(game, bid(950), PASS, buy_private("BHC"))
    unopposed(game, buy_private("YHC"))
    play(game, PASS, PASS)
    assert (game.cash("Ann"), game.legal()) == (20, [buy_private("CMH")])
    assert game.hints()[0]["cost"] == 20
    assert refusal(game, buy_private("RPSC")).code == "not_enough_cash"
    play(game, buy_private("CMH"))
    assert game.cash("Ann") == 0


def test_with_only_corporations_left_such_a_winner_takes_either_at_the_lowest_par():
    game = Game(NAMES[:2])
    play(game, bid(850), PASS, buy_private("BHC"))
    unopposed(game, buy_private("YHC"), buy_private("CMH"), buy_private("RPSC"))
    play(game, PASS, PASS)
    assert game.legal() == [par("C&N", 74), par("IOW", 74)]
    play(game, par("IOW", 74))
    assert (game.cash("Ann"), game.shares("Ann", "IOW")) == (0, 2)


@pytest.mark.parametrize(("options", "first"), [([], "Bob"), (["site_rules"], "Cat")])
def test_a_tie_for_most_cash_goes_to_the_cheapest_privates_among_the_tied_but_on_the_site_among_all(options, first):
    game = Game(NAMES[:3], options)
    unopposed(game, buy_private("RPSC"))
    play(game, bid(40), PASS, PASS, buy_private("CMH"))
    unopposed(game, buy_private("BHC"))
    for choice in (buy_private("YHC"), par("IOW", 74), par("C&N", 74)):
        play(game, PASS, PASS, bid(5), choice)
    assert [game.cash(name) for name in game.players] == [540, 540, 279]
    assert game.view()["priority"] == first  # the privates of the three are worth £130, £90 and £80


def test_a_tie_in_cash_and_in_privates_goes_to_the_earlier_seat():
    game = Game(NAMES)
    unopposed(game, buy_private("RPSC"), par("IOW", 74), par("C&N", 74), buy_private("CMH"), buy_private("BHC"))
    play(game, PASS, PASS, bid(10), PASS, buy_private("YHC"))
    assert [game.cash(name) for name in game.players] == [340, 352, 352, 350]
    assert to_act(game) == ("Bob", "trade")
