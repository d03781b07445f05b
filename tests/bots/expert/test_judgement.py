"""Chances, advice, and the sketch that they come from."""

import math
from collections import Counter
from functools import cache
from random import Random

import pytest

import wight
from tests.engine.positions import Table
from wight.bots.expert import best_moves, judge_move
from wight.bots.expert.habits.playout import habitual_move, make
from wight.bots.expert.judgement.judge import Judge
from wight.bots.expert.judgement.network import softmax
from wight.bots.expert.judgement.weights import shipped
from wight.bots.expert.sketch.fleet import fleet_of, trains_of
from wight.bots.expert.sketch.moves import command_for
from wight_engine.box.trains import TRAINS
from wight_engine.queries import state_of


@cache
def positions(seed=0):
    game, rng, found = wight.Game(["Ann", "Bob", "Cat"]), Random(seed), []
    while not game.is_over:
        found.append(game.copy())
        game.apply(wight.GreedyBot().decide(game, rng))
    return [*found, game]


def test_chances_and_shares_add_up_and_leave_the_game_alone():
    for game in positions()[::150]:
        before = game.snapshot()
        for figures in (wight.chances(game), wight.expected_shares(game)):
            assert (list(figures), math.fsum(figures.values())) == (list(game.players), pytest.approx(1))
            assert all(0 < figure < 1 for figure in figures.values())
        assert game.snapshot() == before


def test_every_machine_and_build_gives_the_very_same_chances():
    """`make train` changes these."""
    assert wight.chances(positions()[300]) == {
        "Ann": 0.41558207532092356,
        "Bob": 0.3036103885486132,
        "Cat": 0.28080753613046316,
    }


def test_a_finished_game_is_certain():
    game = positions()[-1]
    scores, (winner,) = game.result["scores"], game.result["winners"]
    assert wight.chances(game) == {name: float(name == winner) for name in scores}
    assert wight.expected_shares(game) == {name: score / sum(scores.values()) for name, score in scores.items()}
    assert best_moves(game) == []


def test_equal_values_are_not_equal_chances():
    table = Table(phase=5, turn=6, depot="6+3").corporation("C&N", trains="3+2", Ann=7)
    game = table.corporation("IOW", cash=900, trains="5+3", Bob=7).stock_round()
    assert game.value("Ann") == game.value("Bob")
    assert wight.chances(game)["Bob"] > 0.55


def test_advice_is_legal_and_in_order_and_any_move_is_judged_alike():
    for game in {game.step: game for game in positions()[:400]}.values():
        moves = best_moves(game, count=2, steps=1_000)
        own = [move.chances[game.player] for move in moves]
        assert 1 <= len(own) <= 2
        assert own == sorted(own, reverse=True)
        assert judge_move(game, moves[-1].command, steps=1_000) == moves[-1]
        game.copy().apply(moves[0].command)


def test_an_illegal_move_is_not_judged():
    with pytest.raises(wight.IllegalCommand):
        judge_move(positions()[0], {"type": "accept"})


def test_the_softmax_is_near_the_true_one():
    odds = [math.exp(logit) for logit in (1.5, -2.0, 0.0, -40.0)]
    assert softmax([1.5, -2.0, 0.0, -40.0]) == pytest.approx([each / sum(odds) for each in odds], abs=1e-3)


def test_a_fleet_is_a_digit_for_each_train():
    trains = (TRAINS["2+1"], TRAINS["4+2"], TRAINS["4+2"], TRAINS["9+5"])
    assert (fleet_of(reversed(trains)), trains_of(0x2449)) == (0x2449, trains)


def test_the_sketch_moves_money_shares_and_trains_as_the_engine_does():
    """Within a round and a corporation's turn: beyond those, the engine plays on further than the sketch."""
    style, compared = shipped().styles[3], Counter()

    def figures(ledger):
        kept = ("held", "ipo", "market", "president", "price", "floated", "fleet", "cash")
        return [(player.cash, player.privates) for player in ledger.players], [
            [getattr(corporation, name) for name in kept] for corporation in ledger.corporations
        ]

    for game in positions():
        if game.step in ("bid", "choose", "trade", "dividend", "trains") and not state_of(game).bought:
            ledger, after = Judge(state_of(game), shipped()).sketch(style), game.copy()
            move = habitual_move(ledger)
            make(ledger, move)
            after.apply(command_for(move))
            if (after.round, after.corporation) == (game.round, game.corporation):
                assert figures(ledger) == figures(Judge(state_of(after), shipped()).sketch(style))
                compared[command_for(move)["type"]] += 1
    assert {"bid", "par", "buy_share", "sell_shares", "dividend", "buy_train"} <= set(compared)
