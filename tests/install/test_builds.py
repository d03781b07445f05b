"""The compiled build and the pure one are the same product."""

import json
import os
import sys
import zipfile

import pytest

from tests.harness.installs import PURE, ROOT, Install, run
from tests.install.test_in_a_project import a_whole_game
from tests.recordings import SHARED_GAMES, recording

pytestmark = pytest.mark.slow

COMPILED = {"search": "native", "rules": "compiled"}
PYTHON = {"search": "python", "rules": "python"}
BUILD_INFO = "import json, wight; print(json.dumps(wight.build_info()))"
REPLAY = """
import json, sys, wight
print(json.dumps(wight.load_game(sys.argv[1]).play().result["scores"]))
"""
SUITES = (
    "tests/engine",
    "tests/env",
    "tests/bots/expert/test_judgement.py",
    "tests/bots/test_classes.py",
    "tests/bots/test_judgement.py",
    "tests/bots/test_play.py",
)


@pytest.fixture(scope="module")
def unpacked(wheel, tmp_path_factory):
    """The environment in which this Python imports the wheel's packages, and not the checkout's."""
    folder = tmp_path_factory.mktemp("unpacked")
    zipfile.ZipFile(wheel).extractall(folder)
    env = {"PYTHONPATH": folder}
    assert json.loads(run(sys.executable, "-c", BUILD_INFO, cwd=ROOT, env=env)) == COMPILED
    return env


def test_each_install_says_what_it_is(from_wheel, from_git):
    assert json.loads(from_git.run("python", "-c", BUILD_INFO)) == PYTHON
    assert json.loads(from_wheel.run("python", "-c", BUILD_INFO, env=PURE)) == COMPILED | {"search": "python"}
    assert from_wheel.run("wight", "--version").splitlines()[1] == "rules: compiled, search: native"


@pytest.mark.parametrize(
    "table",
    [
        "--games 12 --bots random,greedy,random",
        "--games 4 --bots greedy,random --option original_game --rule trains.3+2.price=280",
        "--games 1 --bots planner,greedy,random,greedy",
    ],
)
def test_one_seed_gives_the_same_lines_and_games_in_both(from_wheel, from_git, table, tmp_path):
    def played(install, name):
        folder = tmp_path / name
        folder.mkdir()
        install.run("wight", "simulate", *table.split(), "--jobs", 1, "--out", "out.jsonl", "--logs", ".", cwd=folder)
        return {file.name: file.read_text() for file in folder.iterdir()}

    compiled = played(from_wheel, "compiled")
    assert all("scores" in json.loads(line) for line in compiled["out.jsonl"].splitlines())
    assert compiled == played(from_git, "pure")


def test_a_pickle_from_one_loads_in_the_other(from_wheel, from_git, tmp_path):
    dump = "import pickle, wight; pickle.dump((wight.Game(['A', 'B']), wight.RandomBot()), open('saved', 'wb'))"
    load = "import pickle, random; game, bot = pickle.load(open('saved', 'rb')); print(game.player, type(bot).__name__)"
    for writer, reader in ((from_wheel, from_git), (from_git, from_wheel)):
        writer.run("python", "-c", dump, cwd=tmp_path)
        assert reader.run("python", "-c", load, cwd=tmp_path) == "A RandomBot\n"


@pytest.mark.parametrize("build", ["compiled", "pure"])
def test_the_tests_of_the_engine_and_the_bots_pass(request, build):
    """The ordinary run has them on a third build: Python rules beside the native search."""
    pytest_ = (sys.executable, "-m", "pytest", "-q", "-m", "not slow", "-p", "no:cacheprovider")
    run(*pytest_, *SUITES, cwd=ROOT, env=request.getfixturevalue("unpacked") if build == "compiled" else PURE)


def test_the_compiled_build_conforms_to_every_recording(unpacked):
    script = SHARED_GAMES.parent / "conformance.py"
    if not script.exists():
        pytest.skip("the full set of recordings is not beside the checkout")
    run(sys.executable, script, cwd=ROOT, env=unpacked)


def test_an_install_with_no_compiler_on_the_path_plays_a_whole_game(sdist, tmp_path):
    (tmp_path / "nothing").mkdir()
    bare = {"PATH": tmp_path / "nothing", "CC": os.environ.get("CC", "").rpartition("/")[2]}
    install = Install(tmp_path / "venv").create("--no-deps", "--no-cache-dir", sdist, env=bare)
    lines = recording(a_whole_game())
    (tmp_path / "game.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert json.loads(install.run("python", "-c", BUILD_INFO)) == PYTHON
    assert (
        json.loads(install.run("python", "-c", REPLAY, tmp_path / "game.jsonl"))
        == lines[-1]["state"]["result"]["scores"]
    )
