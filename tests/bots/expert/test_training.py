"""These need PyTorch, which `make test-training` provides."""

import importlib.util
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

from tests.harness.installs import ROOT
from wight import Game, GreedyBot
from wight.bots.expert.network import rows_of
from wight.bots.expert.search import considered
from wight.bots.expert.weights import shipped
from wight_engine.queries import state_of

if not importlib.util.find_spec("torch"):
    pytest.skip("PyTorch is not installed.", allow_module_level=True)

from training import league, teaching
from training.__main__ import main
from training.folder import read_network, replace
from training.learner import Learner
from training.samples import Diary

pytestmark = pytest.mark.slow


def train(folder, *arguments):
    return CliRunner().invoke(
        main, [str(folder), "--games=1", "--rate=0.05", "--jobs=1", *map(str, arguments)], catch_exceptions=False
    )


@pytest.fixture
def weights(tmp_path):
    replace(tmp_path / "weights.npz", shipped().write)
    return tmp_path / "weights.npz"


def test_a_training_from_nothing_makes_weights_that_play(tmp_path):
    assert train(tmp_path, "--rounds=1").exit_code == 0
    network, game, rng = read_network(tmp_path / "network-0.npz"), Game(["Ann", "Bob"]), Random(0)
    while game.round["turn"] < 3:
        game.apply(considered(network, state_of(game), 500).best(rng).command)
    assert network.weights.keys() == shipped().weights.keys()


def test_a_training_that_is_resumed_learns_the_same(tmp_path, weights):
    start = weights.read_bytes()
    train(tmp_path / "whole", "--rounds=2", "--weights", weights)
    weights.write_bytes(start)
    train(tmp_path / "parts", "--rounds=1", "--weights", weights)
    assert "Round 0" not in train(tmp_path / "parts", "--rounds=2", "--weights", weights).output
    whole, parts = (read_network(tmp_path / name / "network-1.npz").weights for name in ("whole", "parts"))
    assert all((whole[name] == parts[name]).all() for name in whole)
    assert (whole["summary"] != shipped().weights["summary"]).any()


def test_the_command_plays_in_several_processes(tmp_path, weights):
    command = [sys.executable, "-m", "training", tmp_path, "--weights", weights, "--rounds=1", "--games=1", "--jobs=2"]
    assert "Round 0" in subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.mark.parametrize(("wins", "champion"), [(1.0, 1), (0.0, 0), (-1.0, 0)])
def test_only_a_challenger_that_wins_replaces_the_weights(tmp_path, weights, monkeypatch, wins, champion):
    samples = teaching.watch(GreedyBot(), ["test"])
    monkeypatch.setattr(league, "play", lambda files, seeds: (samples, [league.Result(wins, 0.0)]))
    train(tmp_path / "kept", "--rounds=2", "--weights", weights)
    assert weights.read_bytes() == (tmp_path / "kept" / f"network-{champion}.npz").read_bytes()


def test_an_old_folder_does_not_replace_newer_weights(tmp_path, weights):
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "network-0.npz").write_bytes(b"others")
    before, result = weights.read_bytes(), train(tmp_path / "old", "--weights", weights)
    assert (result.exit_code, weights.read_bytes()) == (1, before)
    assert "did not come from" in result.output


def test_a_target_is_the_end_of_its_own_game_unless_a_move_strays_first():
    samples = teaching.watch(GreedyBot(), ["one", "two"])
    targets = Learner(shipped(), 0).targets(samples, 1.0)
    for end in np.flatnonzero(samples["to_go"] == 0):
        stray = np.flatnonzero(samples["strayed"][: end + 1])[-1]
        assert (targets[stray + 1 : end + 1] == samples["leads"][end]).all()
        assert (targets[stray - 1] == targets[stray]).all() or samples["strayed"][stray - 1]
        assert (targets[stray] != samples["leads"][end]).any()


def test_the_floats_of_training_are_the_network_that_plays():
    game = Game(["Ann", "Bob", "Cat"])
    diary = Diary()
    diary.note(rows_of([state_of(game)]), [], strayed=True)
    (leads,) = Learner(shipped(), 0).targets(diary.samples(state_of(game)), 1.0)
    assert leads[:3] == pytest.approx(shipped().judge([state_of(game)])[0].leads, abs=1e-3)
