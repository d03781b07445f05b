"""The built-in bots in whole games, and in positions that are not of their making."""

from collections import Counter
from random import Random

import pytest

from tests.bots.tables import TABLES, play_table
from tests.recordings import RECORDED, recording
from wight import OPTIONS, Batch, Game, RandomBot, load_bot, play_game, simulate


def test_games_of_every_size_and_with_every_option_end_without_error():
    assert {option for options, _ in TABLES[:24] for option in options} == set(OPTIONS)
    assert {players for _, players in TABLES[:24]} == {2, 3, 4}
    assert [line for index in range(24) if "error" in (line := play_table(index))] == []


def test_random_bots_reach_the_last_phase_and_use_every_kind_of_command():
    batch, kinds = Batch(12, ["random"] * 3), Counter()
    for index in batch.indexes:
        play_game(batch, index, lambda command: kinds.update([command["type"], command.get("train")]))
    wanted = "bid par buy_private sell_private exchange_private buy_share sell_shares lay_tile place_token run_routes"
    assert {*wanted.split(), "dividend", "buy_train", "accept", "decline", "pass", "9+5"} <= set(kinds)


def positions():
    """Recorded games, whose players had every temperament, and games of `random`, which ask for consent too."""
    for path in RECORDED:
        first, *rest = recording(path.name.removesuffix(".jsonl.xz"))
        game = Game(first["players"], first["options"])
        for line in rest:
            yield game
            game.apply(line["command"])
    for seed, options in enumerate([[], ["original_game"], ["simplified_insolvency"]]):
        game, rng = Game(["Ann", "Bob", "Cat", "Dan"][: 2 + seed], options), Random(seed)
        while not game.is_over:
            yield game
            game.apply(RandomBot().decide(game, rng))


@pytest.mark.parametrize(
    ("name", "stride"),
    [
        ("random", 9),
        ("greedy", 5),
        ("planner", 150),
        ("expert:steps=300", 400),
        pytest.param("planner", 11, marks=pytest.mark.slow),
        pytest.param("expert:steps=500", 40, marks=pytest.mark.slow),
    ],
)
def test_a_new_bot_with_a_restored_game_makes_the_same_legal_move_and_leaves_the_game_alone(name, stride):
    steps, veteran = Counter(), load_bot(name)()
    for game in positions():
        if steps[game.step] % stride == 0:
            before = game.snapshot()
            command, restored = veteran.decide(game, Random(1)), Game.restore(before)
            assert game.snapshot() == before
            assert load_bot(name)().decide(restored, Random(1)) == command
            restored.apply(command)
        steps[game.step] += 1
    assert len(steps) == 11


@pytest.mark.parametrize(
    ("bots", "games", "rate"),
    [
        (["greedy", "random"], 10, 0.9),
        pytest.param(["greedy", "random"], 200, 0.95, marks=pytest.mark.slow),
        pytest.param(["planner", "greedy"], 20, 0.65, marks=pytest.mark.slow),
    ],
)
def test_each_bot_beats_the_one_below_it(bots, games, rate):
    summary = simulate(games, bots, jobs=1)
    assert (summary["errors"], summary["bots"][bots[0]]["win_rate"] >= rate) == (0, True)


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(("bot", "share"), [("random", 0.9), ("greedy", 0.99)])
def test_games_end_before_the_turn_limit(bot, share, players):
    endings = simulate(30, [bot] * players, jobs=1)["endings"]
    assert sum(endings.values()) - endings.get("turn_limit", 0) >= share * 30
