"""The built-in bots vary among moves that they find nearly equal, so that the games of a batch differ."""

from random import Random

import pytest

from tests.bots.tables import QUICK
from tests.engine.positions import Table
from wight import Batch, GreedyBot, play_game


class AuctionOver(Exception):
    pass


def auction_key(bots, index):
    batch = Batch(40, bots)
    game = batch.setup.start()

    def follow(command):
        game.apply(command)
        if game.round["kind"] != "auction":
            raise AuctionOver

    with pytest.raises(AuctionOver):
        play_game(batch, index, follow)
    return game.key()


@pytest.mark.parametrize("players", [2, *[pytest.param(players, marks=pytest.mark.slow) for players in (3, 4)]])
@pytest.mark.parametrize("bot", [bot for bot in QUICK if bot != "gentle"])  # it never bids
def test_forty_games_of_a_bot_against_itself_have_at_least_twenty_auctions(bot, players):
    assert len({auction_key([QUICK[bot]] * players, index) for index in range(40)}) >= 20


def test_greedy_starts_either_of_two_equal_corporations_and_always_at_the_best_par():
    game = Table().cash(Ann=460).stock_round()
    starts = [GreedyBot().decide(game, Random(seed)) for seed in range(20)]
    assert {(start["corporation"], start["price"]) for start in starts} == {("C&N", 90), ("IOW", 90)}
