"""Batches beside live games, on real workers."""

import json
import os
import signal

import pytest

from tests.harness.players import Caller, Table
from tests.harness.processes import eventually
from tests.harness.service import RunningService
from wight import Batch, play_game

pytestmark = pytest.mark.slow


def test_a_worker_killed_in_mid_batch_costs_no_game_and_doubles_none(tmp_path):
    plan = {"games": 120, "bots": ["random", "random"], "seed": 7}
    with RunningService(tmp_path, sweep_seconds=1) as service:
        caller = Caller(service.url)
        batch = caller.create("/v1/batches", plan)
        path = f"/v1/batches/{batch['id']}"
        # First the processes that play, under a worker that lives on; then the worker itself.
        for done, whole in [(4, False), (30, True)]:
            eventually(lambda done=done: caller.get(path)["done"] >= done, "some games")
            worker = service.part("=batches")
            for pid, parent, _ in service.processes():
                if (pid if whole else parent) == worker:
                    os.kill(pid, signal.SIGKILL)
            assert caller.get(path)["status"] == "running"
        ended = caller.ended(path)
        lines = [json.loads(line) for line in caller.results(batch)]
    assert (ended["status"], ended["done"], ended["summary"]["games"]) == ("done", 120, 120)
    assert lines == [play_game(Batch(**plan), index) for index in range(120)]


def test_while_a_batch_fills_the_workers_a_live_game_is_folded_and_its_bot_moves(tmp_path):
    with RunningService(tmp_path) as service:
        caller = Caller(service.url)
        batch = caller.create("/v1/batches", {"games": 50_000, "bots": ["greedy", "greedy"]})
        path = f"/v1/batches/{batch['id']}"
        eventually(lambda: caller.get(path)["status"] == "running", "the batch to start")

        table = Table(caller).play(60)
        eventually(lambda: caller.get("/v1/games")["games"][0]["version"] == 60, "the fold", timeout=30)
        table.check()
        game = caller.create("/v1/games", {"players": ["Ann", "Bob"], "bots": {"Ann": "greedy"}})
        assert caller.get(f"/v1/games/{game['id']}", after=0, wait=25)["state"]["to_act"]["player"] == "Bob"

        assert caller.metric('wight_queue_depth{queue="batches"}') > 0, "the batch did not fill its workers"
        caller.send("DELETE", path)
