from random import Random

from tests.engine.commands import PASS, buy
from tests.engine.positions import Table
from wight import Game, installed_bots, load_bot
from wight.bots.opponents import opponents

GENTLE, GREEDY = load_bot("gentle")(), load_bot("greedy")()


def test_a_learner_who_passes_and_takes_privates_still_gets_a_corporation():
    for players in (["Ann", "Bot"], ["Bot", "Ann"]):
        game = Game(players)
        while game.round["kind"] == "auction":
            command = GENTLE.decide(game, Random(0)) if game.player == "Bot" else PASS
            assert command["type"] != "bid"
            game.apply(game.legal()[0] if game.player == "Ann" and game.step == "choose" else command)
        assert {game.president("C&N"), game.president("IOW")} == {"Ann", "Bot"}


def test_it_takes_no_presidency_where_greedy_would():
    table = Table().corporation("IOW", Ann=3, Bob=3, price=150, par=74, trains="2+1").cash(Ann=100)
    table.state.corporations["IOW"].president = 1
    game = table.stock_round()
    assert (GREEDY.decide(game, Random(0)), GENTLE.decide(game, Random(0))) == (buy("IOW"), PASS)


def test_it_rusts_no_train_while_it_has_one():
    def shopping(trains):
        table = Table(phase=3, depot="4+2").corporation("IOW", cash=900, trains=trains)
        return table.corporation("C&N", Bob=5, trains="2+1").operating("IOW", "trains")

    assert GREEDY.decide(shopping("3+2"), Random(0))["type"] == "buy_train"
    assert GENTLE.decide(shopping("3+2"), Random(0)) == PASS
    assert GENTLE.decide(shopping(""), Random(0))["type"] == "buy_train"


def test_every_installed_bot_is_an_opponent_and_the_unknown_come_last():
    installed = installed_bots() | {"mine": "Passes."}
    assert [each["bot"] for each in opponents(installed)] == list(installed)
    assert opponents(installed)[-1] == {"bot": "mine", "strength": None, "description": "Passes.", "suits": None}
