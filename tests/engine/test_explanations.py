from random import Random

import pytest

from tests.engine.commands import DECLINE, PASS, buy, buy_train, par, sell
from tests.engine.positions import RYDE, Table, five_railways
from tests.engine.temperaments import decide
from wight_engine import Game, IllegalCommand


def said(game, code, corporation="IOW"):
    return [each for each in game.explanations() if (each["code"], each["corporation"]) == (code, corporation)]


def test_a_share_that_is_reserved_for_a_private_is_explained():
    game = Table().corporation("IOW", Ann=5, Bob=4).privates(Bob="RPSC").stock_round()
    (reason,) = said(game, "share_reserved")
    assert reason["refused"] == buy("IOW")
    assert "reserved" in reason["text"]
    assert not said(Table().corporation("IOW", Ann=5, Bob=4).stock_round(), "share_reserved")


def test_other_missing_moves_of_a_stock_round_are_explained():
    game = Table().corporation("IOW", Ann=2).cash(Ann=20).stock_round()
    assert said(game, "not_enough_cash")[0]["params"].items() >= {"cash": 20, "cost": 100}.items()
    assert said(game, "presidents_certificate")[0]["refused"] == sell("IOW", 1)
    assert said(game, "layer_closed", "FYN")[0]["refused"] == par("FYN", 62)


def test_the_president_is_told_that_passing_leaves_a_corporation_unfloated():
    game = Table().corporation("IOW", Ann=2, Bob=1).stock_round()
    assert said(game, "pass_leaves_unfloated")[0]["params"] == {"corporation": "IOW", "held": 3, "needed": 5}
    game.apply(PASS)
    assert said(game, "not_floated")
    assert not said(game, "pass_leaves_unfloated")
    game.apply(buy("IOW"))
    game.apply(buy("IOW"))
    assert game.has_floated("IOW")
    assert not said(game, "not_floated")


def test_a_corporation_is_told_before_and_after_why_it_has_no_run():
    game = Table().corporation("IOW", cash=500).operating()
    assert said(game, "no_train")
    assert said(game, "no_route")
    game = Table().tiles(RYDE).corporation("IOW", cash=500).operating("IOW", "run")
    assert "made no run" in said(game, "no_train")[0]["text"]
    assert not said(game, "no_route")
    assert said(game, "must_buy_train")[0]["refused"] == PASS


def test_receivership_and_insolvency_are_explained():
    game = Table().tiles(RYDE).corporation("IOW", market=5).priority("Bob").operating("IOW", "run")
    assert said(game, "receivership")[0]["params"]["player"] == "Bob"
    assert said(game, "insolvency")
    assert not said(game, "no_train")


def test_nationalisation_is_said_to_shorten_runs():
    game = five_railways(Table(phase=9).nationalisation()).operating("IOW", "run")
    assert said(game, "short_runs")[0]["params"].items() >= {"stops": 6, "usual": 9}.items()
    assert said(game, "forced_payout")
    assert not said(five_railways(Table(phase=9)).operating("IOW", "run"), "short_runs")


def test_a_declined_offer_is_recalled():
    game = Table().corporation("IOW", cash=50).corporation("C&N", Bob=5, trains="2+1").operating("IOW", "trains")
    game.apply(buy_train("2+1", "C&N", 50))
    game.apply(DECLINE)
    assert said(game, "sale_declined")[0]["params"].items() >= {"seller": "C&N", "price": 50}.items()


@pytest.mark.parametrize(("temperament", "options"), [("reckless", []), ("hoarding", ["original_game"])])
def test_every_explanation_of_a_game_is_true(temperament, options):
    game, rng, codes = Game(["Ann", "Bob", "Cat"], options), Random(1), set()
    for _ in range(350):
        if game.is_over:
            break
        before, explanations = game.key(), game.explanations()
        assert game.key() == before
        for each in explanations:
            codes.add(each["code"])
            if each["refused"]:
                with pytest.raises(IllegalCommand) as refusal:
                    game.apply(each["refused"])
                assert (refusal.value.code, refusal.value.message) == (each["code"], each["text"])
        idle = {each["corporation"] for each in explanations if each["code"] in ("no_train", "no_route")}
        assert game.step != "run" or game.corporation not in idle
        game.apply(decide(game, temperament, rng))
    assert len(codes) > 10
