"""The public classes behave as ordinary Python in every build."""

import copy
import pickle
from random import Random

import pytest

from wight import Game, GreedyBot, IllegalCommand, InvalidSetup, PlannerBot, RandomBot
from wight.bots.registry import BUILT_IN
from wight.env import PolicyBot

ODD = [None, 5, 2.5, True, b"IOW", ("IOW",), object()]


class Counting(Game):
    applied = 0

    def apply(self, command):
        self.applied += 1
        return super().apply(command)


class Noting:
    def decide(self, game, rng):
        self.last = super().decide(game, rng)
        return self.last


class NotingRandom(Noting, RandomBot): ...


class NotingGreedy(Noting, GreedyBot): ...


class NotingPlanner(Noting, PlannerBot): ...


def twins(value):
    return [copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value))]


@pytest.mark.parametrize("bot_class", [NotingRandom, NotingGreedy, NotingPlanner])
def test_a_game_and_a_bot_can_be_subclassed_copied_and_pickled(bot_class):
    game, bot, rng = Counting(["Ann", "Bob"]), bot_class(), Random(1)
    for _ in range(40):
        game.apply(bot.decide(game, rng))
    assert game.applied == 40
    for other_game, other_bot in zip(twins(game), twins(bot), strict=True):
        assert (type(other_game), other_game.view(), other_bot.last) == (Counting, game.view(), bot.last)
        assert other_bot.decide(other_game, Random(2)) == copy.copy(bot).decide(game, Random(2))


@pytest.mark.parametrize("odd", ODD, ids=lambda odd: type(odd).__name__)
def test_odd_arguments_are_refused_with_our_own_errors(odd):
    game = Game(["Ann", "Bob"])
    for setup in ([odd], [["Ann", odd]], [["Ann", "Bob"], [odd]], [["Ann", "Bob"], (), [odd]]):
        with pytest.raises(InvalidSetup):
            Game(*setup)
    for ask in (game.apply, game.price_run, game.quote, game.best_run, lambda odd: game.best_run(corporation=odd)):
        with pytest.raises(IllegalCommand):
            ask(odd)
    for ask in (game.cash, game.value, game.treasury, game.network, game.tile, game.train_price, game.rusts_at):
        with pytest.raises(KeyError):
            ask(odd)


def test_every_bot_refuses_a_finished_game_alike():
    game, rng = Game(["Ann", "Bob"], house_rules={"bank": 2100}), Random(1)
    while not game.is_over:
        game.apply(GreedyBot().decide(game, rng))
    for bot in (*(bot_class() for bot_class in BUILT_IN.values()), PolicyBot(lambda _, mask: mask.argmax())):
        with pytest.raises(IllegalCommand, match="no move to decide") as refused:
            bot.decide(game, rng)
        assert refused.value.code == "game_over"


@pytest.mark.parametrize("bot", [RandomBot, GreedyBot])
def test_a_bot_keeps_to_the_offers_of_a_subclass_of_game(bot):
    class NoBids(Game):
        def legal(self):
            return [offer for offer in super().legal() if offer["type"] != "bid"]

    assert all(bot().decide(NoBids(["Ann", "Bob"]), Random(seed)) == {"type": "pass"} for seed in range(20))


@pytest.mark.parametrize("bot", [RandomBot, GreedyBot])
def test_and_to_its_lays_and_sales(bot):
    class Narrow(Game):
        def legal(self):
            return [offer for offer in super().legal() if offer.get("rotation") != 1 and offer.get("count") != 1]

    game, rng, made = Narrow(["Ann", "Bob"]), Random(1), set()
    for _ in range(200):
        command = bot().decide(game, rng)
        assert command["type"] not in ("lay_tile", "sell_shares") or command in game.legal()
        made.add(command["type"])
        game.play(command)
    assert "lay_tile" in made
