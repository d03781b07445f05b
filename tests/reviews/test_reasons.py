"""Reasons are facts of the two positions."""

import re

import pytest

from tests.reviews.test_library import recorded
from wight import Game
from wight.reviews.reasons import NO_FACT, advantages

PASS = {"type": "pass"}


@pytest.fixture(scope="module")
def decisions():
    """The positions of a game, each with the move that was made in it."""
    file, found = recorded("worked-example"), []
    game = file.start()
    for command in file.commands:
        found.append((game.copy(), command))
        game.apply(command)
    return found


def after(game, command):
    game = game.copy()
    game.apply(command)
    return game


def of_type(decisions, kind):
    found = [(game, command) for game, command in decisions if command["type"] == kind]
    assert found
    return found


def test_a_bid_is_compared_by_its_amount():
    game, bid = Game(["Ann", "Bob"]), {"type": "bid", "amount": 50}
    assert advantages(game, PASS, bid) == "the player does not risk a bid of £50"
    assert advantages(game, bid, PASS) == "a rival must bid more than £50 to choose next"


def test_a_pass_keeps_the_price_of_a_share_and_not_the_income_of_the_next_round(decisions):
    for game, buy in of_type(decisions, "buy_share"):
        cost = game.hints()[game.legal().index(buy)]["cost"]
        if PASS in game.legal():
            assert f"the player has £{cost} more in cash" in advantages(game, PASS, buy)


def test_a_purchase_is_told_by_the_shares_that_it_adds(decisions):
    game, buy = of_type(decisions, "buy_share")[0]
    assert f"the player has 1 more share of {buy['corporation']}" in advantages(game, buy, PASS)


def test_a_train_that_outlasts_the_others_is_told_as_that(decisions):
    game = of_type(decisions, "buy_train")[0][0]
    game = Game(game.players, game.options, house_rules={"trains": {"2+1": {"count": 1}}})
    for _, command in decisions:
        game.apply(command)
        if command["type"] == "buy_train":
            break
    reason = advantages(game, {"type": "buy_train", "train": "3+2"}, PASS)
    assert f"{game.corporation} keeps a train when the 2+1 rusts" in reason


def test_a_dividend_is_compared_by_who_gets_the_money(decisions):
    game, _ = of_type(decisions, "dividend")[0]
    name, (payout, withhold) = game.corporation, ({"type": "dividend", "kind": kind} for kind in ("payout", "withhold"))
    revenue, prices = game.revenue(name), [after(game, each).price(name) for each in (payout, withhold)]
    assert f"{name} has £{revenue} more in its treasury" in advantages(game, withhold, payout)
    assert f"player has £{revenue * game.shares(game.player, name) // 10} more" in advantages(game, payout, withhold)
    assert f"{name} is £{prices[0]} instead of £{prices[1]}" in advantages(game, payout, withhold)


def test_the_runs_that_a_lay_is_said_to_allow_are_the_best_runs():
    file, told = recorded("random-0009"), []
    game = file.start()
    for lay in file.commands:
        if lay["type"] == "lay_tile" and game.step == "track" and game.trains(game.corporation):
            told = re.findall(r"(\S+) can run for £(\d+) instead of £(\d+)", advantages(game, lay, PASS))
            if told:
                break
        game.apply(lay)
    name, *revenues = told[0]
    assert revenues == [str(after(game, each).best_run(corporation=name)["revenue"]) for each in (lay, PASS)]


def test_nothing_is_made_up_for_moves_that_come_to_the_same(decisions):
    assert {advantages(game, command, command) for game, command in decisions[::5]} == {NO_FACT}
