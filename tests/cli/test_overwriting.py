"""Only a picture or a report replaces one of its own kind unasked."""

import errno
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

import wight
from wight.batches.files import results_file
from wight_cli.main import main

WRITERS = {
    "replay": ["replay", "game.json", "--svg"],
    "review": ["review", "game.json", "--svg"],
    "report": ["report", "results.jsonl", "--out"],
}
GAME = wight.write_game(wight.GameFile(["Ann", "Bob"]))


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    wight.simulate(2, ["random"] * 2, jobs=1, out=(path := tmp_path_factory.mktemp("results") / "results.jsonl"))
    return path.read_bytes()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, results):
    monkeypatch.chdir(tmp_path)
    Path("game.json").write_bytes(GAME)
    Path("results.jsonl").write_bytes(results)


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize(
    ("name", "content"),
    [("game.json", GAME), ("mine.svg", GAME), ("index.html", b"<!doctype html><title>Mine</title><svg></svg>")],
)
def test_another_file_is_replaced_only_when_asked(writer, name, content):
    Path(name).write_bytes(content)
    before, refused = contents(), run(*WRITERS[writer], name)
    assert (refused.exit_code, "--overwrite" in refused.stderr, refused.stdout, contents()) == (1, True, "", before)
    assert run(*WRITERS[writer], name, "--overwrite").exit_code == 0
    assert Path(name).read_bytes() != content


@pytest.mark.parametrize("earlier", WRITERS)
@pytest.mark.parametrize("later", WRITERS)
def test_a_picture_replaces_a_picture_and_a_report_a_report(earlier, later):
    assert run(*WRITERS[earlier], "made").exit_code == 0
    assert run(*WRITERS[later], "made").exit_code == ((earlier == "report") != (later == "report"))


def test_a_full_disk_leaves_the_old_picture_and_nothing_else(monkeypatch):
    def half_written(path, data):
        path.write_text("<svg")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    run(*WRITERS["review"], "old.svg")
    before = contents()
    monkeypatch.setattr(Path, "write_bytes", half_written)
    assert "Cannot write old.svg: No space left" in run(*WRITERS["replay"], "old.svg").stderr
    assert contents() == before


def test_a_link_stays_a_link_and_a_file_keeps_its_permissions():
    Path("private.svg").touch(0o600)
    Path("link.svg").symlink_to("private.svg")
    run(*WRITERS["replay"], "link.svg")
    assert (Path("link.svg").is_symlink(), Path("private.svg").stat().st_mode & 0o777) == (True, 0o600)
    assert Path("private.svg").read_text().startswith("<svg")


def batch(*arguments, command="simulate"):
    """Its games are stopped early, to be quick."""
    return run(command, "--bots", "greedy,random", "--games", 3, "--max-commands", 40, "--jobs", 1, *arguments)


EVERY_FORMAT = pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.parquet"])


@EVERY_FORMAT
@pytest.mark.parametrize(
    ("command", "content"), [("simulate", GAME), ("tournament", b"[]"), ("simulate", b"index,note")]
)
def test_results_replace_another_file_only_when_asked(name, command, content):
    Path(name).write_bytes(content)
    before = contents()
    assert ("--overwrite" in batch("--out", name, command=command).stderr, contents()) == (True, before)
    batch("--out", name, "--overwrite", command=command)
    assert len(list(results_file(Path(name)).read())) == 3


@EVERY_FORMAT
@pytest.mark.parametrize(
    ("change", "why"),
    [
        (["--seed", 1], "with seed 0, not 1"),
        (["--option", "no_skip_towns"], "with options none, not no_skip_towns"),
        (["--rule", "bank=9000"], "with house rules none, not"),
        (["--bots", "random,random"], "not a game between these bots"),
    ],
)
def test_the_results_of_another_batch_are_neither_replaced_nor_continued(name, change, why):
    batch("--out", name)
    before = contents()
    for how in ([], ["--resume", "--games", 5], ["--first", 3], ["--resume", "--overwrite"]):
        refused = batch("--out", name, *change, *how)
        assert (refused.exit_code, why in refused.stderr, contents()) == (1, True, before), how


@EVERY_FORMAT
def test_the_same_command_may_be_run_again_as_long_as_its_games_come_out_the_same(name):
    plan = ["--out", name, "--logs", "logs", "--rule", "trains.3+2.price=280", "--option", "no_skip_towns"]
    first, before = batch(*plan), contents()
    assert (batch(*plan).output, contents()) == (first.output, before)
    assert "which --resume would keep" in batch(*plan, "--games", 2).stderr
    assert "has another result for game 0" in batch(*plan, "--max-commands", 41, "--logs", "new").stderr
    assert Path(name).read_bytes() == before[Path(name)]
    batch(*plan, "--games", 4)
    assert [line["index"] for line in results_file(Path(name)).read()] == [0, 1, 2, 3]


def test_finished_games_and_their_measures_may_be_played_again_into_a_table():
    plan = ["simulate", "--bots", "random,random", "--games", 2, "--jobs", 1, "--measure", "corporations", "--out"]
    assert [run(*plan, name).exit_code for name in ("out.csv", "out.parquet") * 2] == [0] * 4


@pytest.mark.parametrize("jobs", [1, 2])
def test_nothing_is_added_to_the_game_files_of_another_batch(jobs):
    batch("--logs", "logs", "--first", 2)
    before, refused = contents(), batch("--logs", "logs", "--seed", 1, "--jobs", jobs)
    assert ("game-000002.json exists" in refused.stderr, contents()) == (True, before)
    batch("--logs", "logs", "--seed", 1, "--jobs", jobs, "--overwrite")
    assert [path.name for path in before if before[path] != path.read_bytes()] == ["game-000002.json"]


def test_the_library_refuses_as_the_command_does():
    plan = {"games": 1, "bots": ["greedy", "random"], "max_commands": 9, "jobs": 1}
    Path("game-000000.json").write_bytes(GAME)
    before = contents()
    for play in (wight.simulate, wight.tournament):
        with pytest.raises(wight.CannotResume):
            play(**plan, out="results.jsonl")
        with pytest.raises(FileExistsError):
            play(**plan, logs=".")
    assert contents() == before
    wight.simulate(**plan, out="results.jsonl", logs=".", overwrite=True)
    assert sorted(path.name for path in before if before[path] != path.read_bytes()) == [
        "game-000000.json",
        "results.jsonl",
    ]
