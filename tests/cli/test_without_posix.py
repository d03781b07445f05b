"""The commands on a Python that lacks what Windows lacks. The processes of a pool lack it too."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.bots import misfits
from tests.harness.service import WIGHT
from wight import Batch, play_batch
from wight_cli.main import SERVER_COMMANDS, SUBCOMMANDS

# Spawning a process here takes the standard library's POSIX code, so that is loaded first.
SITECUSTOMIZE = """
import multiprocessing.popen_spawn_posix, multiprocessing.heap, os, signal, subprocess, sys, sysconfig
from multiprocessing import popen_fork, resource_tracker
import types

sysconfig.get_config_vars()
for module in (popen_fork, resource_tracker):
    module.signal = types.SimpleNamespace(**vars(signal))
sys.platform = "other"
for name in "fcntl grp pty pwd resource syslog termios tty".split():
    sys.modules[name] = None
for name in '''fork forkpty register_at_fork killpg setpgid setsid getpgid getpgrp nice posix_spawn sched_getaffinity
    getuid geteuid getgid chown fchmod mkfifo uname sysconf O_NOFOLLOW O_DIRECTORY'''.split():
    delattr(os, name)
for name in "SIGKILL SIGHUP SIGQUIT SIGALRM SIGCHLD SIGPIPE SIGUSR1 SIGUSR2 SIGTTOU alarm setitimer pause".split():
    delattr(signal, name)
"""
STUCK = """
import time, wight

class Stuck(wight.RandomBot):
    def decide(self, game, rng):
        time.sleep(60)
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sitecustomize.py").write_text(SITECUSTOMIZE)
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}

    def run(*arguments, status=0):
        ran = subprocess.run([*WIGHT, *map(str, arguments)], env=environment, capture_output=True, text=True)
        assert (ran.returncode, "Traceback" in ran.stderr) == (status, False), ran.stderr
        return ran

    return run


def test_the_help_lists_every_command_and_says_which_need_posix(run):
    listed = dict(line.split(None, 1) for line in run("--help").stdout.partition("Commands:\n")[2].splitlines())
    assert list(listed) == list(SUBCOMMANDS)
    assert [name for name, text in listed.items() if text == "Needs Linux or macOS."] == list(SERVER_COMMANDS)


@pytest.mark.parametrize("arguments", [["serve", "--port", 0], ["api"], ["worker", "--help"], ["admin", "verify"]])
def test_a_server_command_says_what_it_needs(run, arguments):
    assert f"`wight {arguments[0]}` needs a POSIX system" in run(*arguments, status=1).stderr


@pytest.mark.slow
def test_a_batch_is_played_saved_reported_and_replayed(run):
    plan = ["--games", 2, "--jobs", 2, "--move-timeout", 60, "--out", "out.jsonl", "--logs", "logs"]
    run("simulate", "--bots", "random,random", *plan)
    lines = list(map(json.loads, Path("out.jsonl").read_text().splitlines()))
    assert lines == list(play_batch(Batch(2, ["random"] * 2), jobs=1))
    run("report", "out.jsonl")
    assert "The game ended" in run("replay", "logs/game-000000.json", "--svg", "board.svg").stdout
    assert (Path("report.html").exists(), Path("board.svg").exists()) == (True, True)


@pytest.mark.slow
def test_a_bot_that_hangs_or_ends_its_process_loses(run):
    Path("stuck.py").write_text(STUCK)
    run("simulate", "--bots", "stuck.py:Stuck,random", "--games", 1, "--move-timeout", 1, "--out", "a", status=1)
    run("simulate", "--bots", f"{misfits.__file__}:Vanisher,random", "--games", 2, "--jobs", 2, "--out", "b")
    late, dead = (json.loads(Path(name).read_text().splitlines()[0]) for name in "ab")
    assert ("time limit" in late["error"], "exit code 7" in dead["error"]) == (True, True)
    assert (late["forfeit"], dead["forfeit"]) == (0, 0)
