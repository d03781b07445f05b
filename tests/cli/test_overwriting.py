"""Only a picture or a report replaces one of its own kind unasked."""

import errno
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

import wight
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
