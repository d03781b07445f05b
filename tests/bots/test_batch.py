import json
import os
import pickle
from random import Random

import pytest

from tests.bots import misfits
from wight import REVISION, Batch, InvalidSetup, RandomBot, UnknownBot, load_game, play_batch, play_game
from wight.batches import pool
from wight.batches.experiment import differences

PAIR = ["random", "random"]


def test_a_line_has_the_bots_and_scores_by_seat_and_seats_rotate():
    batch = Batch(4, ["greedy", "random", "random"])
    lines = [play_game(batch, index) for index in batch.indexes]
    assert {"index", "bots", "revision", "scores", "reason", "commands"} < set(lines[0])
    assert [line["bots"].index("greedy") for line in lines] == [0, 2, 1, 0]
    assert [line["scores"].index(max(line["scores"])) for line in lines] == [0, 2, 1, 0]
    assert {line["revision"] for line in lines} == {REVISION}


def test_a_game_depends_on_the_seed_and_its_index_and_not_on_the_batch_around_it():
    line = play_game(Batch(9, PAIR, seed=1), 5)
    assert line == play_game(Batch(1, PAIR, seed=1, first=5), 5)
    others = [play_game(Batch(9, PAIR, seed=seed), index) for seed, index in [(-1, 5), (2, 5), (1, 7), (5, 1)]]
    assert line["scores"] not in [other["scores"] for other in others]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"games": 0}, "bad_batch"),
        ({"games": 2.0}, "bad_batch"),
        ({"first": -1}, "bad_batch"),
        ({"seed": "1"}, "bad_batch"),
        ({"max_commands": 0}, "bad_batch"),
        ({"bots": "random"}, "bad_players"),
        ({"bots": ["random"]}, "bad_players"),
        ({"bots": ["random"] * 5}, "bad_players"),
        ({"bots": ["random", "nobody"]}, "unknown_bot"),
        ({"bots": ["random", RandomBot()]}, "unknown_bot"),
        ({"options": ["original_game", "simplified_insolvency"]}, "bad_options"),
    ],
)
def test_a_batch_that_cannot_be_played_is_refused_at_once(change, code):
    with pytest.raises(InvalidSetup) as refusal:
        Batch(**{"games": 1, "bots": PAIR} | change)
    assert refusal.value.code == code


def test_an_unknown_bot_survives_the_way_between_processes():
    assert pickle.loads(pickle.dumps(UnknownBot("No."))).message == "No."


def test_classes_that_share_a_name_are_told_apart():
    one, other = (type("Mine", (RandomBot,), {}) for _ in range(2))
    assert Batch(1, [one, other, one, "random"]).names() == ["Mine", "Mine#2", "Mine", "random"]


@pytest.mark.parametrize(
    ("bot", "why"),
    [
        (misfits.Crasher, "Crasher in seat 0 crashed at misfits.py:18: ValueError: no "),
        (misfits.Quitter, "SystemExit: 3"),
        (misfits.Cheat, "Cheat in seat 0 played an illegal command (not_owned): Seat 0 holds 0 of VYSC's shares"),
        (misfits.Mute, "(malformed_command)"),
        (misfits.Vanisher, "Vanisher in seat 0 crashed: the process that played this game ended with exit code 7."),
    ],
)
def test_a_faulty_bot_costs_its_game_and_no_other(bot, why):
    lines = list(play_batch(Batch(4, [bot, "random"]), jobs=2))
    assert [(line["index"], "scores" in line) for line in lines] == [(0, False), (1, True), (2, False), (3, True)]
    assert why in lines[0]["error"]
    assert [line.get("forfeit") for line in lines] == [0, None, 0, None]
    assert len(json.dumps(lines[0], ensure_ascii=False).encode()) < 850


def test_a_bot_that_cannot_be_made_says_why():
    line = play_game(Batch(1, ["random", misfits.Stillborn]), 0)
    assert ("Stillborn in seat 1 crashed: TypeError" in line["error"], line["forfeit"]) == (True, 1)


def test_a_process_that_dies_while_no_bot_thinks_is_nobodys_loss():
    (line,) = play_batch(Batch(1, PAIR, measures=[lambda game: os._exit(7)]), jobs=2)
    assert (line["error"], "forfeit" in line) == ("The process that played this game ended with exit code 7.", False)


def test_a_line_records_its_experiment():
    line = play_game(Batch(1, PAIR, ["no_skip_towns"], seed=4, house_rules={"bank": 9000}, max_commands=1), 0)
    assert (line["seed"], line["options"], line["house_rules"]) == (4, ["no_skip_towns"], {"bank": 9000})
    assert differences(line, Batch(1, PAIR).experiment) == [
        "seed 4, not 0",
        "options no_skip_towns, not none",
        "house rules bank=9000, not none",
    ]


def test_keys_tell_repeated_games_and_auctions_from_distinct_ones():
    class SameGame(RandomBot):
        def decide(self, game, rng):
            return super().decide(game, Random(game.key()))

    class SameAuction(SameGame):
        def decide(self, game, rng):
            return (SameGame if game.round["kind"] == "auction" else RandomBot).decide(self, game, rng)

    for bot, distinct in ((SameGame, [1, 1]), (SameAuction, [1, 3]), (RandomBot, [3, 3])):
        lines = list(play_batch(Batch(3, [bot] * 2, max_commands=120), jobs=1))
        assert [len({line[key] for line in lines}) for key in ("opening_key", "final_key")] == distinct


def test_a_game_may_reach_the_most_commands_but_not_pass_them():
    line = play_game(Batch(1, PAIR), 0)
    assert play_game(Batch(1, PAIR, max_commands=line["commands"]), 0) == line
    stopped = play_game(Batch(1, PAIR, max_commands=line["commands"] - 1), 0)
    assert stopped["error"] == f"The game was stopped after {line['commands'] - 1:,} commands."
    assert "forfeit" not in stopped


def test_a_bot_that_plays_on_the_game_it_is_handed_spoils_neither_the_game_nor_its_file(tmp_path):
    (line,) = play_batch(Batch(1, [misfits.Meddler, "random"], ["no_skip_towns"]), jobs=1, logs=tmp_path)
    assert line["scores"] == play_game(Batch(1, PAIR, ["no_skip_towns"]), 0)["scores"]
    assert list(load_game(tmp_path / "game-000000.json").play().result["scores"].values()) == line["scores"]


def test_a_failed_game_is_saved_up_to_where_it_failed(tmp_path):
    (line,) = play_batch(Batch(1, [misfits.Crasher, "random"]), jobs=2, logs=tmp_path / "new")
    (path,) = (tmp_path / "new").iterdir()
    file = load_game(path)
    assert (len(file.commands), file.play().player, file.play().step) == (line["commands"], "Seat 0", "trade")


def test_a_game_that_cannot_be_saved_stops_the_batch(tmp_path):
    (tmp_path / "game-000001.json").mkdir()
    with pytest.raises(IsADirectoryError):
        list(play_batch(Batch(3, PAIR, max_commands=5), jobs=2, logs=tmp_path))


def test_a_huge_batch_starts_at_once_and_leaves_no_process_when_dropped():
    lines = play_batch(Batch(10**15, PAIR, max_commands=5), jobs=3)
    assert [next(lines)["index"] for _ in range(50)] == list(range(50))
    assert len(pool.multiprocessing.active_children()) == 3
    lines.close()
    assert pool.multiprocessing.active_children() == []


def test_processes_that_are_spawned_play_the_same_games(monkeypatch):
    monkeypatch.setattr(pool, "START_METHOD", "spawn")
    batch = Batch(2, [f"{misfits.__file__}:Meddler", "random"])
    assert list(play_batch(batch, jobs=2)) == list(play_batch(batch, jobs=1))
