"""Batches from a position."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

import wight
from tests.bots.positions import near_the_end, whole_game
from wight import Batch, CannotResume, Client, InvalidSetup, load_game, play_batch, play_game, start_game, write_game
from wight.batches import pool
from wight_cli.main import main

BOTS = ["greedy", "random", "random"]
FILE = whole_game()
AT = near_the_end(FILE)


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "game.json").write_bytes(write_game(FILE))
    return path


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_the_lines_are_the_same_with_one_job_two_jobs_and_on_the_workers(tmp_path, path, server_url):
    plan = ["simulate", "--bots", ",".join(BOTS), "--games", 6, "--from", path, "--at", AT, "--measure", "auction"]
    places = {"one": ("--jobs", 1), "two": ("--jobs", 2), "workers": ("--server", server_url)}
    ran = [run(*plan, *place, "--out", tmp_path / name) for name, place in places.items()]
    one, two, workers = ((tmp_path / name).read_text() for name in places)
    assert one == two == workers
    assert ran[0].stdout == ran[1].stdout == ran[2].stdout
    assert f"after command {AT}: seat 0 is Ann, seat 1 is Bob, seat 2 is Cy." in ran[0].stderr
    lines = list(map(json.loads, one.splitlines()))
    assert (len({tuple(line["scores"]) for line in lines}), {line["start"]["at"] for line in lines}) == (6, {AT})
    with Client(server_url) as client:
        assert lines[0]["start"] in [batch.get("start") for batch in client.batches()]


def test_each_game_goes_on_from_the_position_under_the_files_rules(tmp_path):
    (line,) = play_batch(Batch(1, BOTS, start=FILE, at=AT, measures=["auction"]), jobs=1, logs=tmp_path)
    saved = load_game(tmp_path / "game-000000.json")
    assert (saved.commands[:AT], len(saved.commands)) == (FILE.commands[:AT], line["commands"])
    assert list(saved.play().result["scores"].values()) == line["scores"]
    assert (line["options"], line["house_rules"]) == (["no_skip_towns"], {"bank": 9000})
    assert (len(line["measures"]["auction"]), "opening_key" in line) == (6, False)


def test_a_file_of_revision_1_is_played_under_it():
    assert play_game(Batch(1, BOTS, start=whole_game(revision=1), at=5, max_commands=9), 0)["revision"] == 1


def test_a_start_is_its_commands_however_it_is_given(path, monkeypatch):
    cut = replace(FILE, players=["A", "B", "C"], commands=FILE.commands[:AT], ended_early=True)
    starts = [(FILE, AT), (path, AT), (str(path), AT), (path.read_bytes(), AT), (cut, None)]
    line, *others = (play_game(Batch(1, BOTS, start=start, at=at), 0) for start, at in starts)
    assert others == [line] * 4
    assert start_game(path, AT).key() == cut.play().key()
    batch = Batch(1, BOTS, start=path, at=AT)
    path.unlink()
    monkeypatch.setattr(pool, "START_METHOD", "spawn")
    assert list(play_batch(batch, jobs=2)) == [line]


def test_a_start_at_0_is_a_new_game_under_the_files_rules():
    usual = Batch(1, BOTS, FILE.options, house_rules=FILE.house_rules, max_commands=60)
    assert play_game(Batch(1, BOTS, start=FILE, at=0, max_commands=60), 0) == play_game(usual, 0)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"at": None}, "The game is over"),
        ({"at": -1}, "`at` must be 0 to"),
        ({"at": 10**6}, "`at` must be 0 to"),
        ({"at": "3"}, "`at` must be 0 to"),
        ({"start": None}, "no start was given"),
        ({"start": FILE.start()}, "not a `Game`"),
        ({"start": replace(FILE, commands=[{"type": "dividend", "kind": "payout"}] * 9)}, "is illegal"),
        ({"bots": BOTS[:2]}, "needs 3 bots, not 2"),
        ({"options": ["original_game"]}, "Give no others"),
        ({"house_rules": {"bank": 9001}}, "Give no others"),
        ({"max_commands": 9}, "must be over the start's 9"),
    ],
)
def test_a_start_that_cannot_be_played_is_refused(change, why):
    with pytest.raises(InvalidSetup, match=why):
        Batch(**{"games": 1, "bots": BOTS, "start": FILE, "at": 9} | change)


def test_a_tournaments_tables_have_as_many_seats_as_the_file(path):
    bots = ["random", "greedy", "planner:steps=1", "planner:steps=2"]
    at = len(FILE.commands) - 3
    standings = wight.tournament(4, bots, start=path, at=at, jobs=1)
    printed = run(
        "tournament", "--bots", ",".join(bots), "--games", 4, "--from", path, "--at", at, "--jobs", 1, "--json"
    )
    assert (len(standings["seats"]), standings["finished"], json.loads(printed.stdout)) == (3, 4, standings)


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.parquet"])
def test_results_from_another_position_are_not_continued(tmp_path, name):
    plan = {"bots": BOTS, "start": FILE, "jobs": 1, "max_commands": 20, "out": tmp_path / name, "resume": True}
    wight.simulate(1, at=9, **plan)
    with pytest.raises(CannotResume, match=r"start after command 9 \(digest \w+\), not after command 10"):
        wight.simulate(2, at=10, **plan)
    assert wight.simulate(2, at=9, **plan)["games"] == 2


@pytest.mark.parametrize(
    ("arguments", "why"),
    [(["--at", 3], "Give one in --from"), (["--from", "lost.json"], "No such file"), (["--from", __file__], "JSON")],
)
def test_a_mistake_gets_a_plain_message(arguments, why):
    result = run("simulate", "--games", 1, "--bots", "random,random", *arguments)
    assert (type(result.exception), why in result.stderr) == (SystemExit, True)
