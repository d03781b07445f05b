"""The environments from a position, and the options of `reset`."""

import pytest

from tests.bots.positions import near_the_end, whole_game
from tests.env.test_environments import play_all_seats, play_one_seat
from wight import GameFile, InvalidSetup, start_game, write_game
from wight.env import ACTIONS, GymEnv, env

FILE = whole_game()
AT = near_the_end(FILE)
KINDS = [command["type"] for command in FILE.commands]


def test_all_seats_play_on_from_a_file_under_its_rules(tmp_path):
    (path := tmp_path / "game.json").write_bytes(write_game(FILE))
    at = KINDS.index("dividend", AT)
    table = env(start=path, at=at)
    assert table.game.key() == start_game(FILE, at).key()
    assert sum(play_all_seats(table).values()) == pytest.approx(0)
    assert table.commands[:at] == FILE.commands[:at]
    replayed = GameFile(table.possible_agents, FILE.options, commands=table.commands, house_rules=FILE.house_rules)
    assert replayed.play().result == table.game.result is not None


def test_a_run_at_the_start_takes_no_action():
    table = env(start=FILE, at=(at := KINDS.index("run_routes", AT)))
    assert (table.commands[at]["type"], table.agent_selection) == ("run_routes", table.game.player)
    assert table.game.step != "run"


def test_one_seat_plays_on_against_as_many_bots_as_it_takes():
    table = GymEnv(start=FILE, at=AT)
    _, (_, _, terminated, _, info) = play_one_seat(table)
    assert (terminated, len(info["result"]["scores"]), table.commands[:AT]) == (True, 3, FILE.commands[:AT])


def test_a_game_that_ends_before_the_learners_turn_gives_its_reward_at_the_one_step():
    last = start_game(FILE, at := len(KINDS) - 1)
    table = GymEnv(start=FILE, at=at, seat=(last.players.index(last.player) + 1) % 3)
    _, info = table.reset(seed=0)
    assert [ACTIONS[action] for action in info["action_mask"].nonzero()[0]] == ["confirm"]
    _, reward, terminated, _, info = table.step(ACTIONS.index("confirm"))
    assert (terminated, reward) == (True, 1 if info["is_success"] else -0.5)


@pytest.mark.parametrize("make", [lambda **more: env(3, **more), lambda **more: GymEnv(["random"] * 2, **more)])
def test_the_options_of_reset_give_one_episode_another_start(make):
    table = make()
    table.reset(seed=0, options={"start": FILE, "at": AT})
    assert table.commands[:AT] == FILE.commands[:AT]
    table.reset(seed=0)
    assert (table.game.round["kind"], table.game.house_rules) == ("auction", {})

    table = make(start=FILE, at=3)
    table.reset(seed=0, options={"at": AT})
    assert table.commands[:AT] == FILE.commands[:AT]


@pytest.mark.parametrize("make", [env, GymEnv])
@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"house_rules": {"bank": 9000}}, ValueError, "`start` and `at`.*house_rules"),
        ({"options": ["two_player_map"]}, ValueError, "when the environment is made"),
        (["two_player_map"], ValueError, "two_player_map"),
        ({"at": 3}, InvalidSetup, "no start"),
        ({"start": FILE, "at": 3}, InvalidSetup, "3 players, and this table 2"),
        ({"start": FILE}, InvalidSetup, "is over"),
    ],
)
def test_reset_refuses_what_it_does_not_know_and_changes_nothing(make, options, error, words):
    table = make()
    table.reset(seed=0)
    table.step(ACTIONS.index("pass"))
    before = table.game.key()
    with pytest.raises(error, match=words):
        table.reset(options=options)
    assert table.game.key() == before


@pytest.mark.parametrize(
    ("more", "words"), [({"options": ["two_player_map"]}, "its file's options"), ({"max_commands": 9}, "start's 9")]
)
def test_a_start_that_does_not_fit_is_named(more, words):
    with pytest.raises(InvalidSetup, match=words):
        env(start=FILE, at=9, **more)
