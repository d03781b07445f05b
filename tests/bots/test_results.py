import json
import shutil
import signal
from pathlib import Path

import pytest

from wight import Batch, CannotResume, InvalidSetup, Summary, UnknownRevision, play_batch, simulate, tournament
from wight.batches import Results
from wight.batches.files import results_file

BOTS = ["greedy", "random"]


def line(index):
    return {"index": index, "bots": BOTS[:: (-1) ** index], "scores": [2, 1], "reason": "bank", "commands": 9}


def write(path, first, stop, bots=BOTS, **options):
    with Results(bots, first, path, stop=stop, **options) as results:
        for index in range(results.next_index, stop):
            results.add(line(index))
    return results.summary.as_dict()["games"]


def indexes(path):
    return [json.loads(text)["index"] for text in path.read_text().splitlines()]


@pytest.fixture
def path(tmp_path):
    """A file with games 2 to 4."""
    write(tmp_path / "out.jsonl", 2, 5)
    return tmp_path / "out.jsonl"


def test_a_resumed_file_is_continued_and_summed_up_whole(path):
    assert (write(path, 5, 7), indexes(path)) == (5, [2, 3, 4, 5, 6])


def test_a_torn_last_line_is_played_again(path):
    path.write_bytes(path.read_bytes()[:-9])
    assert (write(path, 4, 6), indexes(path)) == (4, [2, 3, 4, 5])


@pytest.mark.parametrize("first", [0, 2, 9])
def test_overwrite_replaces_the_file_but_only_once_there_is_a_line(path, first):
    with pytest.raises(CannotResume, match="--overwrite"):
        write(path, first, first + 9)
    assert (write(path, first, first, overwrite=True), indexes(path)) == (0, [2, 3, 4])
    assert (write(path, first, first + 1, overwrite=True), indexes(path)) == (1, [first])


def test_an_interrupted_batch_is_continued_although_it_still_asks_to_overwrite(path):
    assert (write(path, 5, 6, overwrite=True), write(path, 2, 7, overwrite=True, resume=True)) == (4, 5)
    assert indexes(path) == [2, 3, 4, 5, 6]


@pytest.mark.parametrize(("games", "why"), [([2, 3, 2, 3], "has game 2 twice"), ([2, 4], "lacks game 3")])
def test_a_file_with_a_game_too_many_or_too_few_is_not_resumed(path, games, why):
    path.write_text("".join(json.dumps(line(index)) + "\n" for index in games))
    with pytest.raises(CannotResume, match=why):
        write(path, 2, 6, resume=True)


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.parquet"])
def test_two_batches_that_start_at_once_do_not_share_a_file(tmp_path, name):
    with Results(BOTS, 0, path := tmp_path / name) as one:
        with pytest.raises(CannotResume, match="Another program"), Results(BOTS, 7, path) as other:
            one.add(line(0))
            other.add(line(7))
        one.add(line(1))
    assert [each["index"] for each in results_file(path).read()] == [0, 1]


@pytest.mark.parametrize(
    ("first", "bots", "why"),
    [(4, BOTS, "must be 5, not 4"), (6, BOTS, "must be 5, not 6"), (5, BOTS[::-1], "not a game between these bots")],
)
def test_a_file_that_the_batch_does_not_follow_is_left_alone(path, first, bots, why):
    with pytest.raises(CannotResume, match=why):
        write(path, first, first + 1, bots)
    assert indexes(path) == [2, 3, 4]


@pytest.mark.parametrize("text", [b"notes", b"\xff\n", b"[1]\n", b'{"index": "x", "bots": []}\n'])
def test_a_file_of_another_kind_is_not_continued(path, text):
    path.write_bytes(text)
    with pytest.raises(CannotResume, match="Line 1"):
        write(path, 5, 6)


def test_ctrl_c_waits_until_the_line_is_written_and_counted(path, monkeypatch):
    with Results(BOTS, 5, path) as results, pytest.raises(KeyboardInterrupt):
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        monkeypatch.setattr(Summary, "add", lambda *_: signal.raise_signal(signal.SIGINT))
        try:
            results.add(line(5))
        finally:
            signal.signal(signal.SIGINT, before)
    assert (results.next_index, indexes(path)) == (6, [2, 3, 4, 5])


def test_simulate_has_written_each_line_by_the_time_it_reports_it(tmp_path):
    path, seen = tmp_path / "out.jsonl", []
    summary = simulate(3, BOTS, jobs=2, out=str(path), on_line=lambda line: seen.append((line["index"], indexes(path))))
    assert seen == [(0, [0]), (1, [0, 1]), (2, [0, 1, 2])]
    assert summary["bots"]["greedy"]["wins"] == 3


def test_a_file_of_an_earlier_revision_is_continued_under_it_into_the_same_lines(tmp_path):
    whole, out = list(play_batch(Batch(2, ["random"] * 2, revision=1), jobs=1)), tmp_path / "out.jsonl"
    out.write_text(json.dumps(whole[0]) + "\n")
    simulate(1, ["random"] * 2, first=1, jobs=1, out=out)
    assert [json.loads(text) for text in out.read_text().splitlines()] == whole


def test_a_file_that_records_no_seed_is_continued_only_if_its_game_comes_out_the_same(tmp_path):
    (first,), out = play_batch(Batch(1, ["random"] * 2, seed=5), jobs=1), tmp_path / "out.jsonl"
    out.write_text(
        json.dumps({key: first[key] for key in ("index", "bots", "revision", "scores", "reason", "commands")}) + "\n"
    )
    with pytest.raises(CannotResume, match="records no seed"):
        simulate(2, ["random"] * 2, seed=6, jobs=1, out=out, resume=True)
    assert indexes(out) == [0]
    simulate(2, ["random"] * 2, seed=5, jobs=1, out=out, resume=True)
    assert indexes(out) == [0, 1]


def test_a_file_of_a_later_revision_is_left_alone(tmp_path):
    (out := tmp_path / "out.jsonl").write_text(json.dumps(line(0) | {"revision": 99}) + "\n")
    with pytest.raises(UnknownRevision):
        simulate(1, BOTS, first=1, jobs=1, out=out)
    assert indexes(out) == [0]


@pytest.mark.parametrize("play", [simulate, tournament])
def test_resume_plays_only_the_games_that_are_missing(tmp_path, play):
    played = []
    for games in (1, 3, 3):
        play(games, BOTS, max_commands=1, jobs=1, out=tmp_path / "out.jsonl", resume=True, on_line=played.append)
    assert [each["index"] for each in played] == indexes(tmp_path / "out.jsonl") == [0, 1, 2]
    with pytest.raises(InvalidSetup, match="needs the file"):
        play(1, BOTS, resume=True)


@pytest.mark.parametrize("kind", ["jsonl", "csv", "parquet"])
def test_results_of_version_1_are_continued_and_are_not_replaced_unasked(tmp_path, kind):
    path = Path(shutil.copy(Path(__file__).parents[1] / "fixtures" / "results" / f"results-version-1.{kind}", tmp_path))
    old = list(results_file(path).read())
    bots, experiment = old[0]["bots"], Batch(1, BOTS).experiment
    with pytest.raises(CannotResume, match="--overwrite"):
        Results(bots, 0, path, stop=999, experiment=experiment)
    with Results(bots, 0, path, stop=999, experiment=experiment, resume=True) as results:
        index = results.next_index
        results.add(line(index) | {"bots": bots[:: (-1) ** index]} | experiment)
    *kept, new = results_file(path).read()
    assert (index, kept, new["seed"]) == (len(old), old, 0)
