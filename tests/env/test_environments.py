"""The two environments, as the users of each library meet them."""

import pickle
import subprocess
import sys
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from wight import Game, GreedyBot, InvalidSetup, RandomBot, UnknownBot, board_svg
from wight.env import ACTIONS, GymEnv, PolicyBot, actions_for, env

PASS, PAYOUT = ACTIONS.index("pass"), ACTIONS.index("payout")


def randoms_actions(game, rng):
    return actions_for(game, RandomBot().decide(game, rng))


def play_all_seats(table):
    """Each agent's total reward."""
    totals, rng, actions = dict.fromkeys(table.agents, 0.0), Random(1), []
    for agent in table.agent_iter():
        _, reward, terminated, truncated, _ = table.last()
        totals[agent] += reward
        if not (terminated or truncated):
            assert agent == table.game.player
            actions = actions or randoms_actions(table.game, rng)
        table.step(actions.pop(0) if actions else None)
    return totals


def play_one_seat(table, seed=1):
    """The rewards, and the last step."""
    table.reset(seed=seed)
    rewards, rng = [], Random(1)
    while True:
        assert table.game.player == table.player
        for action in randoms_actions(table.game, rng):
            assert table.action_masks()[action]
            step = table.step(action)
            rewards.append(step[1])
        if step[2] or step[3]:
            return rewards, step


@pytest.mark.parametrize("players", [2, 3, 4])
def test_pettingzoos_own_tests_pass(players):
    api_test(env(players, reward="value"), num_cycles=1000)
    seed_test(lambda: env(players), num_cycles=100)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("opponents", [["greedy"], ["random", "random", "greedy"]])
def test_gymnasiums_own_check_passes(opponents):
    check_env(gymnasium.make("wight/Wight-v1", opponents=opponents).unwrapped)


def test_the_winner_is_rewarded_at_the_end_and_the_commands_replay():
    rules = {"trains": {"3+2": {"price": 280}}}
    table = env(3, ["original_game"], house_rules=rules)
    totals = play_all_seats(table)
    (winner,) = table.game.result["winners"]
    assert totals == {agent: 1 if agent == winner else -0.5 for agent in table.possible_agents}
    replayed = Game(table.possible_agents, ["original_game"], house_rules=rules)
    for command in table.commands:
        if replayed.step == "run":
            assert replayed.price_run(command["routes"])["routes"] == replayed.best_run()["routes"]
        replayed.apply(command)
    assert replayed.key() == table.game.key()
    assert table.render() == board_svg(replayed)


def test_shaped_rewards_add_up_to_the_lead_and_the_result():
    table = env(reward="value")
    totals = play_all_seats(table)
    lead = table.game.value("player_0") - table.game.value("player_1")
    assert totals["player_0"] == pytest.approx(lead / 1000 + np.sign(lead)) == -totals["player_1"]

    table = GymEnv(["random"], seat=1, reward="value")
    rewards, (_, _, terminated, _, info) = play_one_seat(table)
    lead = info["result"]["scores"]["player_1"] - info["result"]["scores"]["player_0"]
    assert sum(rewards) == pytest.approx(lead / 1000 + np.sign(lead))
    assert (terminated, info["is_success"]) == (True, lead > 0)
    assert np.count_nonzero(rewards) > 20


def test_a_seed_decides_the_seat_and_the_opponents_play():
    table, games = GymEnv(["random"], max_commands=60), []
    for seed in (1, 1, 2, 3, 4, 5):
        rewards, (_, _, terminated, truncated, _) = play_one_seat(table, seed)
        assert (any(rewards), terminated, truncated, len(table.commands)) == (False, False, True, 60)
        games.append((table.seat, table.game.key()))
    assert games[0] == games[1]
    assert len(set(games)) == 5
    assert {seat for seat, _ in games} == {0, 1}


def test_a_game_that_goes_on_too_long_is_truncated():
    table = env(max_commands=1)
    table.step(PASS)
    assert table.last()[1:4] == (0, False, True)


def test_the_board_can_be_rendered_as_pixels():
    pixels = env(render_mode="rgb_array").render()
    assert (pixels.shape[1:], pixels.dtype) == ((1600, 3), np.uint8)
    assert pixels.std() > 10


def test_only_the_agent_to_act_has_actions():
    table = env()
    assert [table.observe(agent)["action_mask"].sum() for agent in table.agents] == [2, 0]


def test_a_masked_action_loses_the_game():
    table = env()
    table.step(PAYOUT)
    assert play_all_seats(table) == {"player_0": -1, "player_1": 0}

    table = GymEnv()
    table.reset()
    _, reward, terminated, _, info = table.step(np.array(PAYOUT))
    assert (reward, terminated, info["illegal_action"]) == (-1, True, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        table.step(PASS)


@pytest.mark.parametrize("action", [-1, len(ACTIONS), 0.0, None, "pass", np.zeros(2, int)])
@pytest.mark.parametrize("make", [env, GymEnv])
def test_an_action_outside_the_space_raises_and_changes_nothing(make, action):
    table = make()
    table.reset(seed=0)
    before = table.game.key()
    with pytest.raises(ValueError, match="whole number from 0"):
        table.step(action)
    assert table.game.key() == before
    table.step(PASS)


def test_opponents_come_as_names_classes_and_objects():
    asked = []

    class Meddler:
        def decide(self, game, rng):
            asked.append(game.player)
            command = GreedyBot().decide(game, rng)
            game.apply(command)
            return command

    first_allowed = PolicyBot(lambda observation, mask: mask.argmax())
    play_one_seat(GymEnv([first_allowed, Meddler, "planner:steps=10"], seat=2, max_commands=40))
    assert set(asked) == {"player_0"}


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: env(5), InvalidSetup, "2, 3 or 4"),
        (lambda: env(options=["nope"]), InvalidSetup, "nope"),
        (lambda: env(reward="cash"), ValueError, "reward"),
        (lambda: env(render_mode="film"), ValueError, "render_mode"),
        (lambda: GymEnv("greedy"), InvalidSetup, "list"),
        (lambda: GymEnv([]), InvalidSetup, "2, 3 or 4"),
        (lambda: GymEnv(["nobody"]), UnknownBot, "nobody"),
        (lambda: GymEnv(seat=2), InvalidSetup, "seat"),
    ],
)
def test_a_bad_setup_is_named(make, error, words):
    with pytest.raises(error, match=words):
        make()


def test_an_environment_can_be_pickled_in_the_middle_of_a_choice():
    table = GymEnv(["random"], seat=0, reward="value")
    table.reset(seed=1)
    table.step(ACTIONS.index("bid"))
    twin, confirm = pickle.loads(pickle.dumps(table)), ACTIONS.index("confirm")
    assert np.array_equal(twin.step(confirm)[0], table.step(confirm)[0])


def test_wight_needs_no_numpy_and_the_environment_names_its_extra():
    program = "import sys, wight; assert 'numpy' not in sys.modules; sys.modules['numpy'] = None; import wight.env"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert done.stderr.strip().endswith("pip install 'wight-1860[rl]'")
