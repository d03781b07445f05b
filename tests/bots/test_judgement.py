"""What `greedy` and `planner` do where the right move is plain."""

from random import Random

import pytest

from tests.engine.commands import ACCEPT, DECLINE, PASS, PAY_OUT, WITHHOLD, buy, sell
from tests.engine.positions import EAST, RYDE, Table
from wight import Batch, Game, GreedyBot, PlannerBot, play_game


def greedy(game):
    return GreedyBot().decide(game, Random(0))


def test_greedy_floats_its_own_corporation_before_buying_a_better_share():
    table = Table().tiles(RYDE).corporation("IOW", Bob=5, price=200, par=74, trains="3+2").corporation("C&N", Ann=2)
    assert greedy(table.stock_round()) == buy("C&N")


def test_greedy_starts_only_what_it_can_float():
    assert greedy(Table().cash(Ann=360).stock_round()) == PASS


@pytest.mark.parametrize(("shares", "command"), [({"Ann": 2, "Bob": 4}, sell("IOW", 2)), ({"Ann": 4, "Bob": 2}, PASS)])
def test_greedy_leaves_anothers_doomed_corporation_but_never_dumps_its_own(shares, command):
    table = Table(phase=3, depot="4+2").cash(Ann=0).corporation("IOW", trains="2+1", **shares)
    assert greedy(table.stock_round()) == command


@pytest.mark.parametrize(("trains", "command"), [("2+1", WITHHOLD), ("3+2", PAY_OUT)])
def test_greedy_withholds_only_for_a_train_that_it_is_about_to_need(trains, command):
    game = Table(phase=3, depot="4+2").tiles(EAST).corporation("IOW", trains=trains).operating("IOW", "run")
    game.apply(greedy(game))
    assert greedy(game) == command


@pytest.mark.parametrize("bot", [GreedyBot, PlannerBot])
def test_the_first_tile_gives_a_corporation_a_run(bot):
    game = Table().corporation("IOW", trains="2+1", cash=100).operating("IOW", "track")
    game.apply(bot().decide(game, Random(0)))
    assert game.best_run(corporation="IOW")["revenue"] == 50


@pytest.mark.parametrize(
    ("trains", "price", "answer"), [("2+1 2+1", 250, ACCEPT), ("2+1 2+1", 240, DECLINE), ("2+1", 250, DECLINE)]
)
def test_greedy_sells_only_a_spare_train_and_only_at_its_value(trains, price, answer):
    game = Table().corporation("IOW", cash=300).corporation("C&N", Bob=5, trains=trains).operating("IOW", "trains")
    game.apply({"type": "buy_train", "train": "2+1", "seller": "C&N", "price": price})
    assert greedy(game) == answer


def test_greedy_bots_sell_no_presidency_unforced_and_leave_next_to_no_revenue_on_the_table():
    batch, commands, played, best = Batch(1, ["greedy"] * 3), [], 0, 0
    play_game(batch, 0, commands.append)
    game = Game(batch.players)
    for command in commands:
        if game.step == "run":
            played += game.price_run(command["routes"])["revenue"]
            best += game.best_run()["revenue"]
        if command["type"] == "sell_shares" and PASS in game.legal():
            assert game.president(command["corporation"]) != game.player
        game.apply(command)
    assert played >= 0.99 * best > 10_000
