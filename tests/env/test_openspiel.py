"""The game as OpenSpiel's own tests and algorithms meet it."""

import pickle
from copy import deepcopy
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import mcts, minimax

import wight.openspiel
from tests.bots.positions import last_sale, whole_game
from wight import Game, InvalidSetup, start_game, write_game
from wight.env import ACTIONS, actions_for, env


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["python_wight", "python_wight(players=4,options=original_game,house_rules=bank:3000)"]
)
def test_openspiels_random_simulation_test_passes(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=True, verbose=False)


def test_a_short_random_simulation_passes_and_stops_at_the_greatest_length():
    game = pyspiel.load_game("python_wight", {"players": 3, "max_game_length": 60})
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.slow
def test_openspiels_mcts_plays_a_whole_game():
    game, rng = pyspiel.load_game("python_wight"), np.random.RandomState(0)
    bot = mcts.MCTSBot(game, 2, 3, mcts.RandomRolloutEvaluator(1, rng, max_length=3), random_state=rng)
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(bot.step(state))
    position = state.choice.game
    assert [reward > 0 for reward in state.returns()] == [
        [name] == position.result["winners"] for name in position.players
    ]


def test_searches_in_cpp_and_in_python_take_a_position():
    file = whole_game(("Ann", "Bob"))
    game, position = pyspiel.load_game("python_wight"), start_game(file, last_sale(file))
    state, before = game.state_of(position), position.key()
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 0), 2.0, 5, 100, False, 0, False)
    # Its `step` lets go of the interpreter's lock, and so crashes with any game that is written in Python.
    root = bot.mcts_search(state)
    assert (root.explore_count, sorted(child.action for child in root.children)) == (5, state.legal_actions())
    assert minimax.alpha_beta_search(game, state, lambda _: 0, maximum_depth=2)[1] in state.legal_actions()
    assert position.key() == before


def test_it_is_the_environments_game_action_for_action():
    file = whole_game()
    parameters = {"players": 3, "options": "no_skip_towns", "house_rules": "bank:9000"}
    state = pyspiel.load_game("python_wight", parameters).new_initial_state()
    table, rng = env(3, file.options, house_rules=file.house_rules), Random(0)
    while not table.game.is_over:
        for action in actions_for(table.game, wight.RandomBot().decide(table.game, rng)):
            seen = table.observe(table.agent_selection)
            assert table.possible_agents[state.current_player()] == table.agent_selection
            assert state.legal_actions() == seen["action_mask"].nonzero()[0].tolist()
            if state.move_number() % 50 == 0:
                assert state.observation_tensor() == seen["observation"].tolist()
            state.apply_action(action)
            table.step(action)
    assert (state.is_terminal(), state.returns()) == (True, list(table.rewards.values()))


def test_clones_copies_and_pickles_go_their_own_way():
    game = pickle.loads(pickle.dumps(pyspiel.load_game("python_wight(players=3,house_rules=trains.3+2.price:280)")))
    state = game.new_initial_state()
    state.apply_action(state.string_to_action("bid"))
    before = str(state)
    for twin in (state.clone(), deepcopy(state), pickle.loads(pickle.dumps(state))):
        assert (str(twin), twin.history(), twin.choice.game.train_price("3+2")) == (before, state.history(), 280)
        twin.apply_action(ACTIONS.index("confirm"))
        assert (twin.current_player(), str(state)) == (1, before)


def test_a_game_that_is_stopped_goes_to_whoever_leads():
    state = pyspiel.load_game("python_wight(max_game_length=3)").new_initial_state()
    for name in ("bid", "confirm", "pass"):
        state.apply_action(ACTIONS.index(name))
    assert (state.is_terminal(), state.returns()) == (True, [-1, 1])


def test_it_starts_from_a_file_and_serves_openspiels_learners(tmp_path):
    (path := tmp_path / "game.json").write_bytes(write_game(whole_game()))
    game = pyspiel.load_game("python_wight", {"start": str(path), "at": 20})
    assert (game.num_players(), game.new_initial_state().choice.key()) == (3, start_game(path, 20).key())
    step = rl_environment.Environment(game).reset()
    assert np.shape(step.observations["info_state"]) == (3, *game.observation_tensor_shape())


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: pyspiel.load_game("python_wight(players=5)"), InvalidSetup, "2, 3 or 4"),
        (lambda: pyspiel.load_game("python_wight(options=nope)"), InvalidSetup, "nope"),
        (lambda: pyspiel.load_game("python_wight", {"house_rules": "bank=9000"}), ValueError, "price:280"),
        (lambda: wight.openspiel.WightGame({"seats": 3}), ValueError, "seats"),
        (lambda: wight.openspiel.WightGame().state_of(Game(["A", "B", "C"])), InvalidSetup, "for 2, not 3"),
        (lambda: wight.openspiel.WightGame().new_initial_state().apply_action(2), ValueError, "masked"),
    ],
)
def test_a_mistake_is_named(make, error, words):
    with pytest.raises(error, match=words):
        make()
