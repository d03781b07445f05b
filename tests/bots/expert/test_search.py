"""What steps buy, with a network whose mistakes the test chooses."""

import math
from random import Random

import numpy as np
import pytest

from tests.engine.positions import Table
from wight import ExpertBot, Game
from wight.bots.expert.imagination import Imagination
from wight.bots.expert.judged import Judged, final_leads
from wight.bots.expert.search import considered
from wight.bots.expert.softmax import softmax
from wight.bots.expert.traits import TRAITS
from wight.bots.expert.tree import Node, grow
from wight_engine.lookahead.key import key
from wight_engine.queries import state_of


class Counting:
    """It likes all moves alike, and counts what the players have. In `flattered` it sees Ann far ahead."""

    def __init__(self, flattered=lambda state: False):
        self.flattered, self.seen = flattered, 0

    def judge(self, states):
        self.seen += len(states)
        return [Judged(state, self.leads(state), 1.0, np.zeros(TRAITS)) for state in states]

    def leads(self, state):
        ann, bob = final_leads(state)
        return [ann + 0.2, bob - 0.2] if self.flattered(state) else [ann, bob]


def declaring(president, rival):
    table = Table(phase=7, turn=9).corporation("C&N", trains="6+3", cash=100, **{president: 7})
    table.corporation("IOW", trains="6+3", **{rival: 6})
    table.state.corporations["C&N"].revenue, table.state.ending = 300, "bank"
    return state_of(table.operating("C&N", "dividend"))


def test_steps_see_through_a_position_that_only_looks_good():
    withheld = key(Imagination().after(declaring("Ann", "Bob"), {"type": "dividend", "kind": "withhold"}))
    network = Counting(lambda state: key(state) == withheld)
    kinds = [considered(network, declaring("Ann", "Bob"), steps).candidates[0].command["kind"] for steps in (0, 15_000)]
    assert kinds == ["withhold", "payout"]


@pytest.mark.parametrize(("president", "rival", "seat"), [("Ann", "Bob", 0), ("Bob", "Ann", 1)])
def test_a_tree_expects_each_player_to_do_what_is_best_for_them(president, rival, seat):
    network, imagination, state = Counting(), Imagination(), declaring(president, rival)
    paid, kept = (
        network.judge([imagination.after(state, {"type": "dividend", "kind": kind})])[0].edge(seat)
        for kind in ("payout", "withhold")
    )
    root = Node(*network.judge([state]))
    for _ in range(40):
        grow(network, [root], imagination)
    assert root.size == 41
    assert root.mean(seat) > kept + 0.8 * (paid - kept) > kept


def test_the_steps_bound_the_positions_that_are_judged():
    network = Counting()
    considered(network, state_of(Table(phase=4, turn=5).corporation("C&N", Ann=6).stock_round()), 15_000)
    assert 40 <= network.seen <= 60


def test_seeds_give_different_openings():
    def opening(seed):
        game, rng = Game(["Ann", "Bob"]), Random(seed)
        while game.round["kind"] == "auction":
            game.apply(ExpertBot().decide(game, rng))
        return game.key()

    assert len(set(map(opening, range(10)))) >= 8


def test_the_softmax_is_close_to_the_true_one():
    odds = [math.exp(2 * each) for each in (0.5, -1.0, 0.0)]
    assert softmax([0.5, -1.0, 0.0], 2.0) == pytest.approx([each / sum(odds) for each in odds], abs=1e-3)
