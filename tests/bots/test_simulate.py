"""The command, as real processes."""

import json
import os
import re
import signal
import subprocess

import pytest
from click.testing import CliRunner

from tests.bots import misfits
from tests.harness.processes import Process, eventually
from tests.harness.service import WIGHT
from wight import Batch, Client, play_batch
from wight_cli.simulate import simulate

PLAN = ["--bots", "greedy,random,random", "--seed", "11", "--option", "original_game"]


def run(*arguments, hash_seed="0"):
    command, env = [*WIGHT, "simulate", *map(str, arguments)], os.environ | {"PYTHONHASHSEED": hash_seed}
    return subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout


def invoke(*arguments):
    return CliRunner().invoke(simulate, list(map(str, arguments)))


def test_one_seed_gives_the_same_lines_however_they_are_played(tmp_path, server_url):
    summaries = [
        run(*PLAN, "--games", 6, "--json", "--out", tmp_path / "one", "--jobs", 1),
        run(*PLAN, "--games", 6, "--json", "--out", tmp_path / "two", "--jobs", 2, hash_seed="1"),
        run(*PLAN, "--games", 6, "--json", "--out", tmp_path / "workers", "--server", server_url),
    ]
    run(*PLAN, "--games", 2, "--out", tmp_path / "head", hash_seed="2")
    run(*PLAN, "--games", 4, "--out", tmp_path / "tail", "--first", 2, hash_seed="3")
    text = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert text["one"] == text["two"] == text["workers"] == text["head"] + text["tail"]
    assert summaries[0] == summaries[1] == summaries[2]
    assert json.loads(summaries[0])["finished"] == len(text["one"].splitlines()) == 6


@pytest.mark.slow
def test_the_planner_plays_the_same_under_another_hash_seed():
    plan = ["--bots", "planner,greedy", "--games", 2, "--json"]
    assert run(*plan, "--jobs", 1) == run(*plan, "--jobs", 2, hash_seed="1")


def interrupted(folder, number, *arguments):
    """Stops a long batch once it has some lines. Returns the index to resume at, and what was printed."""
    out, plan = folder / "out.jsonl", ["--bots", "random,random", "--games", 5000]
    with Process([*WIGHT, "simulate", *plan, "--out", out, *arguments], folder / "log") as process:
        eventually(lambda: out.exists() and out.read_text().count("\n") >= 2, "two lines")
        process.signal(number)
        assert process.popen.wait(60) == 130
    first, games = map(int, re.search(r"same command with --first (\d+) --games (\d+)", process.output).groups())
    assert (first + games, "Traceback" in process.output) == (5000, False)
    assert [json.loads(line)["index"] for line in out.read_text().splitlines()] == list(range(first))
    return first, process


@pytest.mark.parametrize(("number", "jobs"), [(signal.SIGINT, 1), (signal.SIGINT, 2), (signal.SIGTERM, 2)])
def test_ctrl_c_leaves_whole_lines_and_no_process_and_says_how_to_resume(tmp_path, number, jobs):
    first, process = interrupted(tmp_path, number, "--jobs", jobs)
    with pytest.raises(ProcessLookupError):
        os.killpg(process.popen.pid, 0)
    out = tmp_path / "out.jsonl"
    resumed = invoke("--bots", "random,random", "--first", first, "--games", 1, "--out", out, "--jobs", 1)
    assert f"Games: {first + 1} finished, 0 failed" in resumed.output
    whole = play_batch(Batch(first + 1, ["random", "random"]), jobs=1)
    assert [json.loads(line) for line in out.read_text().splitlines()] == list(whole)


@pytest.mark.slow
def test_ctrl_c_cancels_the_batch_on_the_server(tmp_path, server_url):
    _, process = interrupted(tmp_path, signal.SIGINT, "--server", server_url)
    with Client(server_url) as client:
        assert client.batch(re.search(r"Batch (\S+) ", process.output)[1])["status"] == "cancelled"


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["--bots", "greedy,nobody"], "There is no bot 'nobody'"),
        (["--bots", "greedy"], "2 to 4 players, not 1"),
        (["--option", "fast"], "There is no option"),
        (["--games", 0], "--games"),
        (["--out", "missing/out.jsonl"], "Cannot write missing/out.jsonl: No such file"),
        (["--server", "http://127.0.0.1:1", "--logs", "logs"], "--logs is for games played here"),
    ],
)
def test_a_mistake_gets_a_plain_message(tmp_path, monkeypatch, arguments, why):
    monkeypatch.chdir(tmp_path)
    result = invoke("--games", 1, "--bots", "random,random", *arguments)
    assert (type(result.exception), why in result.output, list(tmp_path.iterdir())) == (SystemExit, True, [])


@pytest.mark.parametrize(
    ("arguments", "why"),
    [(["--bots", f"random,{misfits.__file__}:Cheat"], "bot"), (["--games", 10**6], "games at most")],
)
def test_a_server_refuses_a_file_or_too_many_games_and_the_old_results_stay(tmp_path, server_url, arguments, why):
    (out := tmp_path / "out.jsonl").write_text("old\n")
    result = invoke(
        "--games", 1, "--bots", "random,random", "--server", server_url, "--out", out, "--overwrite", *arguments
    )
    assert (result.exit_code, why in result.output, out.read_text()) == (1, True, "old\n")


def test_the_summary_shows_the_first_failure_as_plain_text():
    result = invoke("--games", 2, "--bots", f"{misfits.__file__}:Crasher,random", "--jobs", 1)
    assert "Games: 1 finished, 1 failed" in result.output
    assert r"ValueError: no \x1b[31m [bold]idea" in result.output


@pytest.mark.parametrize("where", ["here", "workers"])
def test_continuing_a_file_of_revision_1_keeps_to_it_or_says_that_it_cannot(tmp_path, request, where):
    out = tmp_path / "out.jsonl"
    out.write_text(json.dumps({"index": 0, "bots": ["random"] * 2, "revision": 1, "error": "none"}) + "\n")
    place = ("--jobs", 1) if where == "here" else ("--server", request.getfixturevalue("server_url"))
    result = invoke("--bots", "random,random", "--games", 1, "--first", 1, "--out", out, *place)
    revisions = [json.loads(line)["revision"] for line in out.read_text().splitlines()]
    assert (revisions, "revision 1" in result.stderr) == (([1, 1], False) if where == "here" else ([1], True))


def test_the_results_may_lie_in_the_new_folder_of_the_logs(tmp_path):
    logs = tmp_path / "logs"
    invoke("--bots", "random,random", "--games", 1, "--max-commands", 1, "--logs", logs, "--out", logs / "out.jsonl")
    assert sorted(file.name for file in logs.iterdir()) == ["game-000000.json", "out.jsonl"]
