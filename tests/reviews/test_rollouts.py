"""What playouts may claim."""

from contextlib import suppress
from random import Random
from statistics import fmean

import pytest

from tests.reviews.test_library import recorded
from wight import Game
from wight.reviews import rollouts
from wight.reviews.decisions import Decision
from wight.reviews.rollouts import Budget, Ending, OutOfMoves, Rollout
from wight.reviews.turning_points import Suspect
from wight_engine.queries import state_of


def examined(monkeypatch, rng, loss):
    """The rollout of a suspect whose playouts are tosses of a coin, and which truly loses so much."""

    def tossed(starts, seeds, seat, budget):
        odds = [0.5 - loss / 2] * rollouts.PAIRS + [0.5 + loss / 2] * rollouts.PAIRS
        return [Ending([win, 1 - win], win) for win in (float(rng.random() < each) for each in odds)]

    monkeypatch.setattr(rollouts, "_played_out", tossed)
    suspect = Suspect(Decision(0, GAME, {"type": "bid", "amount": 50}, {"type": "pass"}, 0.2))
    suspect.better, suspect.rollout = {"type": "pass"}, Rollout(None, None, 0, "")
    while suspect.is_open:
        suspect.examine(None)
    return suspect.rollout


GAME = Game(["Ann", "Bob"])


@pytest.fixture
def plain_labels(monkeypatch):
    monkeypatch.setattr("wight.reviews.turning_points.label", lambda game, command: command["type"])


@pytest.mark.usefixtures("plain_labels")
class TestWithTossedCoins:
    @pytest.mark.parametrize(("loss", "least", "most"), [(0, 0, 0.02), (0.35, 0.85, 1), (0.6, 0.98, 1)])
    def test_blunders_are_told_apart_and_equal_moves_are_not(self, monkeypatch, loss, least, most):
        rng = Random(1860)
        assert least <= fmean(examined(monkeypatch, rng, loss).is_told_apart for _ in range(200)) <= most

    def test_claims_hold_although_playouts_stop_when_they_look_good(self, monkeypatch):
        rng = Random(1860)
        tried = [(loss, examined(monkeypatch, rng, loss)) for loss in [0, 0, 0.1, 0.1, 0.2, 0.3, 0.4] * 60]
        told = [(loss, rollout.gain) for loss, rollout in tried if rollout.is_told_apart]
        assert len(told) > 30
        assert sum(loss for loss, _ in told) >= 0.8 * sum(claim for _, claim in told)


def test_a_greater_margin_with_no_more_wins_is_no_gain():
    rollout = Rollout(None, None, 0, "")
    rollout.played, rollout.rival = [Ending([0, 1], 0.0)] * 24, [Ending([0, 1], 0.45)] * 24
    assert (rollout.gain, rollout.is_told_apart) == (0, False)


@pytest.mark.parametrize("wins", [(1, 0), (0, 1)], ids=["plain", "loose"])
def test_a_gain_in_one_kind_of_playout_alone_is_none(wins):
    rollout = Rollout(None, None, 0, "")
    rollout.played, rollout.rival = [Ending([0, 1], 0.0)] * 48, [Ending([win, 1 - win], win) for win in wins] * 24
    assert (rollout.gain, rollout.is_told_apart) == (pytest.approx(0, abs=0.01), False)


def test_a_kind_of_playout_that_shows_less_by_chance_does_not_hide_a_blunder():
    won, lost, rollout = Ending([1, 0], 1.0), Ending([0, 1], 0.0), Rollout(None, None, 0, "")
    plain = [(lost, won)] * 8 + [(won, lost)] * 5 + [(won, won)] * 11
    loose = [(lost, won)] * 14 + [(won, lost)] + [(won, won)] * 9
    pairs = [pair for both in zip(plain, loose, strict=True) for pair in both]
    rollout.played, rollout.rival = map(list, zip(*pairs, strict=True))
    played, rival = rollout.chances()
    assert rollout.is_told_apart
    assert 3 / 24 < rollout.gain == pytest.approx(rival[0] - played[0])
    assert rollout.gain < 16 / 48


def test_more_wins_in_loose_lines_and_a_greater_margin_in_plain_ones_is_no_gain():
    rollout = Rollout(None, None, 0, "")
    rollout.played = [Ending([1, 0], 0.6), Ending([0, 1], 0.3)] * 24
    rollout.rival = [Ending([1, 0], 0.9), Ending([1, 0], 0.7)] * 24
    assert (rollout.gain, rollout.is_told_apart) == (pytest.approx(0, abs=0.01), False)
    assert rollout.best_case < 0.05


@pytest.fixture(scope="module")
def near_the_end():
    return state_of(recorded("random-0022", -3).play())


def test_both_playouts_of_a_pair_have_the_same_luck(near_the_end):
    rollout, budget = Rollout(near_the_end, near_the_end, 0, "seed"), Budget(10_000, lambda done: None)
    rollout.extend(budget)
    assert (rollout.played, len(rollout.played), budget.spent > 0) == (rollout.rival, rollouts.PAIRS, True)


def test_playouts_never_overdraw_their_budget(near_the_end):
    rollout, budget = Rollout(near_the_end, near_the_end, 0, "seed"), Budget(100, lambda done: None)
    with suppress(OutOfMoves):
        rollout.extend(budget)
    assert (rollout.played, budget.spent) == ([], 0)
