"""Bots that hang, print, and start processes."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness.processes import eventually
from tests.harness.service import WIGHT
from wight import Batch, InvalidSetup, load_game, play_batch, play_game
from wight.batches import pool

BOTS = """
import ctypes, multiprocessing, os, re, subprocess, sys, time
import wight

print("loading")

class Stuck(wight.RandomBot):
    def decide(self, game, rng):
        if game.player == "Seat 0" and game.step == "trade":
            self.hang()
        return super().decide(game, rng)

    def hang(self):
        ctypes.PyDLL(None).sleep(60)  # in C, holding the interpreter's lock

class Slow(Stuck):
    def hang(self):
        time.sleep(0.3)

class Parent(Stuck):
    def hang(self):
        children = [subprocess.Popen(["sleep", "60"], start_new_session=apart).pid for apart in (False, True)]
        time.sleep(0.5)
        with open(f"{os.getpid()}.part", "w") as file:
            print(os.getpid(), *children, file=file)
        os.rename(file.name, "pids")
        super().hang()

class Deserter(Stuck):
    def hang(self):
        multiprocessing.get_context("fork").Process(target=time.sleep, args=(60,)).start()
        os._exit(7)

def double(number):
    import helper
    return helper.TWO * number

class Loud(wight.RandomBot):
    def __init__(self, method):
        print("made")
        os.system("echo child")
        ctypes.CDLL(None).puts(b"C")
        with multiprocessing.get_context(method).Pool(1) as workers:
            assert workers.map(double, [2]) == [4]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my.py").write_text(BOTS)
    Path("helper.py").write_text("TWO = 2")


@pytest.mark.parametrize("method", ["fork", pytest.param("spawn", marks=pytest.mark.slow)])
def test_a_game_that_hangs_in_c_is_ended_and_saved_and_the_batch_goes_on(monkeypatch, method):
    monkeypatch.setattr(pool, "START_METHOD", method)
    hung, played = play_batch(Batch(2, ["my.py:Stuck", "random"], move_timeout=2), jobs=1, logs="logs")
    assert hung["error"] == "my.py:Stuck in seat 0 went over the time limit of 2 s for a move."
    assert hung["forfeit"] == 0
    assert played == play_game(Batch(2, ["my.py:Stuck", "random"]), 1)
    file = load_game("logs/game-000000.json")
    assert (len(file.commands), file.play().step) == (hung["commands"], "trade")


def test_a_late_move_fails_the_game_in_this_process_too():
    assert "time limit of 0.2 s" in play_game(Batch(1, ["my.py:Slow", "random"], move_timeout=0.2), 0)["error"]


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), "1", True])
def test_a_time_limit_is_a_positive_number(seconds):
    with pytest.raises(InvalidSetup, match="time limit"):
        Batch(1, ["random", "random"], move_timeout=seconds)


@pytest.mark.slow
def test_a_bots_process_does_not_hide_its_death():
    (line,) = play_batch(Batch(1, ["my.py:Deserter", "random"]), jobs=2)
    assert "exit code 7" in line["error"]


def test_a_lambda_that_cannot_reach_a_spawned_process_is_refused(monkeypatch):
    monkeypatch.setattr(pool, "START_METHOD", "spawn")
    with pytest.raises(InvalidSetup, match="top of a module"):
        list(play_batch(Batch(1, [lambda: None, "random"]), jobs=2))


@pytest.mark.parametrize(("jobs", "method"), [("1", "fork"), ("2", "spawn")])
def test_a_bot_may_print_and_start_processes_and_the_json_is_whole(jobs, method):
    plan = ["--games", "1", "--bots", f"my.py:Loud:method={method},random", "--jobs", jobs, "--json"]
    ran = subprocess.run([*WIGHT, "simulate", *plan], capture_output=True, text=True, check=True)
    assert json.loads(ran.stdout)["finished"] == 1
    assert {"loading", "made", "child"} <= set(ran.stderr.split())


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_killing_the_command_leaves_no_process(jobs):
    with subprocess.Popen([*WIGHT, "simulate", "--games", "1", "--bots", "my.py:Parent,random", "--jobs", jobs]) as run:
        try:
            eventually(Path("pids").exists, "the bot's processes")
            pids = Path("pids").read_text().split()
            assert all(map(is_running, pids))
        finally:
            run.kill()
    eventually(lambda: not any(map(is_running, pids)), "the processes to end", 20)


def test_a_batch_in_which_every_game_failed_exits_with_1():
    plan = ["--games", "2", "--bots", "random,random", "--max-commands", "1", "--json"]
    ran = subprocess.run([*WIGHT, "simulate", *plan], capture_output=True, text=True)
    assert (ran.returncode, json.loads(ran.stdout)["errors"], ran.stderr) == (1, 2, "Error: Every game failed.\n")
