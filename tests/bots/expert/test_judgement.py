"""Chances, advice, and the network that they come from."""

import math
from functools import cache
from importlib.resources import files
from random import Random

import numpy as np
import pytest

import wight
from tests.engine.positions import Table
from wight.bots.expert import best_moves, judge_move
from wight.bots.expert.layers import Layers
from wight.bots.expert.network import MOST_UNIT, ONE, Network, rows_of
from wight.bots.expert.prospects import prospects_of
from wight.bots.expert.weights import shipped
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
        "Ann": 0.13297685332506684,
        "Bob": 0.12795819837893985,
        "Cat": 0.7390649482959932,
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


def test_advice_is_legal_and_in_order_and_agrees_with_the_chances_after_it():
    for game in {game.step: game for game in positions()[:400]}.values():
        moves = best_moves(game, count=2, steps=1_000)
        own = [move.chances[game.player] for move in moves]
        assert 1 <= len(own) <= 2
        assert own == sorted(own, reverse=True)
        assert judge_move(game, moves[-1].command, steps=1_000) == moves[-1]
        after = game.copy()
        after.apply(moves[0].command)
        assert (moves[0].chances, moves[0].shares) == (wight.chances(after), wight.expected_shares(after))


def test_an_illegal_move_is_not_judged():
    with pytest.raises(wight.IllegalCommand):
        judge_move(positions()[0], {"type": "accept"})


def test_a_position_is_judged_alike_alone_and_among_others():
    states = [state_of(game) for game in positions()[::3]]
    together = [each.chances for each in prospects_of(states)]
    assert together[::20] == [prospects_of([state])[0].chances for state in states[::20]]


class Integers:
    """The network's arithmetic with no float in any sum of products."""

    def __init__(self, network):
        self.weights, self.scaled = network.weights, network.scaled

    def linear(self, name, width, *inputs):
        units = np.concatenate(inputs, 2) * ONE * 8
        assert (units == units.round()).all()
        sums = units.astype(np.int64) @ self.weights[name].astype(np.int64)
        assert abs(sums).max() < 2**50
        return sums / (ONE * ONE * 8)

    def relu(self, sums):
        return self.rounded(np.maximum(sums, 0))

    def rounded(self, sums):
        return (sums.clip(-MOST_UNIT, MOST_UNIT) * ONE).round() / ONE


@pytest.mark.parametrize("largest", [False, True], ids=["shipped", "largest weights"])
def test_the_network_gives_exactly_what_integers_give(largest):
    weights = shipped().weights
    if largest:
        weights = {name: each if each.ndim == 1 else np.full_like(each, 2**15 - 1) for name, each in weights.items()}
    network = Network(weights)
    rows = rows_of([state_of(game) for game in positions()[:-1:60]]).astype(float)
    ours, theirs = Layers(network, rows), Layers(Integers(network), rows)
    assert (ours.fortunes() == theirs.fortunes()).all()
    assert all((a == b).all() for a, b in zip(ours.priors(), theirs.priors(), strict=True))


def test_the_weights_are_small():
    assert len((files("wight.bots.expert") / "weights.npz").read_bytes()) < 2_000_000
