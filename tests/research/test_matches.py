import json
from math import log
from random import Random
from statistics import mean

import pytest
from click.testing import CliRunner

from wight import InvalidSetup, RandomBot, match
from wight.inference.sequential import SequentialTest
from wight.tournaments.matches import Match
from wight_cli.main import main


def verdicts(elo, margin, matches, seat_edge=0.0, draws=0.0):
    """Of made-up games in which the first bot's mean score is that of `elo`: each verdict, and the pairs it took."""
    rng, score = Random(f"{elo} {seat_edge} {draws}"), 1 / (1 + 10 ** (-elo / 400))
    for _ in range(matches):
        test, pairs = SequentialTest(margin), 0
        while not test.verdict:
            luck = [(rng.random(), chance - draws / 2) for chance in (score + seat_edge, score - seat_edge)]
            test.add(sum(1 if drawn < wins else 0.5 * (drawn < wins + draws) for drawn, wins in luck) / 2)
            pairs += 1
        yield test.verdict, pairs


@pytest.mark.slow
@pytest.mark.parametrize(("seat_edge", "draws"), [(0, 0), (0.3, 0), (0, 0.4)])
@pytest.mark.parametrize(
    ("elo", "wrong"), [(0, {"first", "second"}), (100, {"within_margin", "second"}), (-100, {"within_margin", "first"})]
)
def test_a_verdict_is_wrong_at_most_once_in_twenty(elo, wrong, seat_edge, draws):
    assert mean(verdict in wrong for verdict, _ in verdicts(elo, 100, 1000, seat_edge, draws)) <= 0.05


def test_it_takes_about_as_long_as_walds_test_at_the_margin_and_far_less_beyond():
    score = 1 / (1 + 10 ** (-100 / 400))
    walds_pairs = log(40) / (2 * (score * log(2 * score) + (1 - score) * log(2 - 2 * score)))
    assert mean(pairs for _, pairs in verdicts(100, 100, 100)) < 1.2 * walds_pairs
    assert set(verdicts(10_000, 5, 1)) == {("first", 9)}


def line(index, first_wins, **more):
    scores = [int(first_wins), int(not first_wins)][:: (-1) ** index]
    return {"index": index, "bots": ["a", "b"][:: (-1) ** index], "scores": scores, "final_key": str(index), **more}


def summed(lines):
    summary = Match("a", "b")
    for each in lines:
        summary.add(each)
    return summary.as_dict()


def test_the_pairs_are_taken_in_their_own_order_however_a_file_was_sorted():
    lines = [line(index, index % 4 < 2) for index in range(80)]
    found = summed(sorted(lines, key=lambda each: each["index"] % 4))
    assert (found, found["verdict"], found["pairs"], found["elo"]) == (summed(lines), "undecided", [20, 0, 0, 0, 20], 0)


def test_repeats_of_one_pair_prove_nothing():
    found = summed(line(index, True, final_key=str(index % 2)) for index in range(100))
    assert (found["verdict"], found["stronger"], found["pairs"]) == ("no_new_games", None, [0, 0, 0, 0, 1])


class Crashing(RandomBot):
    def decide(self, game, rng):
        raise ValueError


def test_a_bot_that_crashes_loses_the_match():
    found = match(Crashing, "random", jobs=1)
    assert [found[key] for key in ("verdict", "stronger", "games", "elo")] == ["second", "random", 16, None]


@pytest.mark.parametrize("margin", [0, -5, 401, float("nan"), "20", True])
def test_a_margin_must_be_a_likely_number_of_elo(margin):
    with pytest.raises(InvalidSetup, match="from 1 to 400"):
        match("random", "greedy", margin=margin)


def run(*arguments):
    result = CliRunner().invoke(main, ["match", "greedy", "random", *map(str, arguments)])
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.slow
def test_a_match_ends_alike_with_one_job_two_jobs_the_workers_and_when_resumed(tmp_path, server_url):
    one, out = match("greedy", "random", jobs=1), tmp_path / "match.csv"
    assert (one["stronger"], one["games"]) == ("greedy", 16)
    assert json.loads(run("--json", "--server", server_url)) == one
    assert "No verdict yet" in run("--games", 5, "--out", out, "--jobs", 2)
    assert json.loads(run("--json", "--out", out, "--resume", "--jobs", 2)) == one
    assert "2-0 in 8\n\ngreedy is stronger than random." in run("--out", out, "--resume")
    assert len(out.read_text().splitlines()) == 17
