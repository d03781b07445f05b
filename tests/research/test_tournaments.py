import json
from collections import Counter
from itertools import combinations, permutations
from math import log, log10, perm
from random import Random

import pytest
from click.testing import CliRunner

from wight import InvalidSetup, Standings, tournament
from wight.batches.outcomes import identity
from wight.batches.seating import seated
from wight_cli.batch_options import bot_names
from wight_cli.main import main


@pytest.mark.parametrize(("count", "size"), [(2, 2), (5, 2), (3, 3), (6, 3), (4, 4), (7, 4)])
def test_seats_are_balanced_in_every_round_and_in_the_end_every_table_comes_up_once(count, size):
    tables = [tuple(seated(range(count), index, size)) for index in range(perm(count, size))]
    assert sorted(tables) == list(permutations(range(count), size))
    for start in range(0, len(tables), count):
        assert all(len(set(seat)) == count for seat in zip(*tables[start : start + count], strict=True))


@pytest.mark.parametrize("size", [2, 3, 4])
def test_five_bots_have_met_equally_often_after_ten_games(size):
    met = Counter(pair for index in range(10) for pair in combinations(sorted(seated("ABCDE", index, size)), 2))
    assert (len(met), len(set(met.values()))) == (10, 1)


def rated(elos, size, games, rng):
    """Gumbel noise makes each pair's odds those of the ratings."""
    standings = Standings(list(elos), size)
    for index in range(games):
        table = seated(list(elos), index, size)
        scores = [round(1000 * (elos[bot] * log(10) / 400 - log(rng.expovariate(1)))) for bot in table]
        standings.add({"index": index, "bots": table, "scores": scores, "reason": "bank", "commands": 1})
    return standings.as_dict()


@pytest.mark.parametrize("size", [2, 4])
def test_intervals_hold_the_true_rating_95_times_in_100(size):
    elos, rng = {"a": 1350, "b": 1450, "c": 1500, "d": 1550, "e": 1650}, Random(size)
    found = [each for _ in range(150) for each in rated(elos, size, 60, rng)["ratings"].items()]
    held = [rating["interval"][0] <= elos[bot] <= rating["interval"][1] for bot, rating in found]
    assert 0.925 < sum(held) / len(held) < 0.98


def test_a_bot_that_wins_every_game_has_a_finite_rating():
    summary = rated({"best": 10**5, "worst": 0}, 2, 100, Random(0))
    best, worst = summary["ratings"].values()
    assert best["elo"] - worst["elo"] == pytest.approx(400 * log10(100.5 / 0.5), abs=0.1)
    assert worst["interval"][1] < best["interval"][0] < best["interval"][1] < 2500
    assert summary["head_to_head"]["worst"]["best"]["losses"] == 100


def test_a_long_ladder_of_certain_wins_is_in_order_and_a_bot_with_no_game_is_rated():
    ladder = {f"bot {rung}": -rung * 10**4 for rung in range(12)}
    assert list(rated(ladder, 2, 2640, Random(0))["ratings"]) == list(ladder)
    assert len(rated(ladder, 2, 1, Random(0))["ratings"]) == 12


def test_a_bot_that_crashes_whenever_it_is_behind_is_rated_by_those_losses_too():
    standings = Standings(["quitter", "b", "c"], 3)
    for index in range(60):
        table = seated(standings.names, index, 3)
        won = {"scores": [index + 9 * (bot == "quitter") + (bot == "b") for bot in table]}
        lost = {"error": "It crashed.", "forfeit": table.index("quitter")}
        standings.add({"index": index, "bots": table} | (won if index < 17 else lost))
    summary = standings.as_dict()
    assert next(iter(summary["ratings"])) == "b"
    met = summary["head_to_head"]
    assert (met["quitter"]["b"]["wins"], met["quitter"]["b"]["losses"], met["b"]["c"]["games"]) == (17, 43, 17)


def test_a_forfeit_that_repeats_another_is_no_further_game():
    def lost(index, **keys):
        return identity({"index": index, "bots": ["a", "b"], "error": "It crashed.", "forfeit": 0, **keys})

    assert len({lost(index, opening_key="k1", final_key=f"k{index % 2}") for index in range(10)}) == 2
    assert len({lost(index, final_key="k1") for index in range(10)}) == 10


def test_repeated_games_make_no_rating_surer():
    def ratings(copies):
        standings = Standings(["a", "b"], 2)
        for index in range(10 * copies):
            standings.add({"index": index, "bots": ["a", "b"], "scores": [index % 10, 2.5]})
        return standings.as_dict()["ratings"]

    assert ratings(30) == ratings(1)


def run(*arguments):
    plan = ["tournament", "--bots", "greedy,random,planner:steps=1", "--seed", 3, *arguments]
    result = CliRunner().invoke(main, list(map(str, plan)))
    assert result.exit_code == 0, result.output
    return result.stdout


def test_the_ratings_are_the_same_with_one_job_two_jobs_the_workers_and_when_resumed(tmp_path, server_url):
    one = tournament(3, ["greedy", "random", "planner:steps=1"], seed=3, jobs=1)
    assert (list(one["ratings"])[-1], one["bots"]["random"]["win_rate"]) == ("random", 0)
    assert json.loads(run("--games", 3, "--json", "--server", server_url)) == one
    assert "100% of 1" in run("--games", 1, "--jobs", 2, "--out", tmp_path / "t.csv")
    assert json.loads(run("--games", 3, "--json", "--jobs", 2, "--out", tmp_path / "t.csv", "--resume")) == one


@pytest.mark.parametrize(
    ("bots", "players", "why"), [(["random"] * 2, 2, "twice"), (["random", "greedy"], 3, "at least 3 bots")]
)
def test_a_tournament_needs_enough_different_bots(bots, players, why):
    with pytest.raises(InvalidSetup, match=why):
        tournament(1, bots, players=players)


@pytest.mark.parametrize("players", [1, "2"])
def test_a_bad_size_of_table_is_refused_under_the_name_that_the_caller_used(players):
    with pytest.raises(InvalidSetup, match="`players` must be a whole number from 2 up"):
        tournament(1, ["random", "greedy"], players=players)


def test_a_comma_inside_a_parameter_does_not_end_the_name():
    assert bot_names('a[.py:B:w=[1,2]:s="x,y", greedy') == ['a[.py:B:w=[1,2]:s="x,y"', "greedy"]
