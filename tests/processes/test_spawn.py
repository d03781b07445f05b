import json
import os
import subprocess
import sys

import pytest

from tests.harness.manual import documented_user
from tests.harness.players import Caller, Table
from tests.harness.processes import Process, eventually
from tests.harness.servers import DURABLE, RedisServer
from tests.harness.service import RunningService, environment
from tests.service.hosting import FIRST_RUN, Hosted
from wight_service.actions import jobs
from wight_service.service import Service
from wight_service.settings import Settings

SPAWNING = "import billiard; billiard.set_start_method('spawn'); from wight_cli.main import main; main()"
# A spawned child sets the method itself, and may do so only once.
SPAWNING_EVERYWHERE = """
import sys, billiard
if "spawn_main" not in str(sys.orig_argv):
    billiard.set_start_method("spawn")
"""


@pytest.mark.slow
def test_a_worker_whose_children_are_spawned_as_on_macos_does_its_tasks_and_keeps_its_log_format(redis_url, tmp_path):
    service = Service(Settings(redis_url=redis_url))
    job = jobs.enqueue(service, Hosted(service, to=FIRST_RUN).hosted, {"type": "nationalisation"})
    command = [sys.executable, "-c", SPAWNING, "worker", "--queues=analysis", "--processes=1"]
    with Process(command, tmp_path / "worker.log", environment({"redis_url": redis_url})) as worker:
        line = eventually(lambda: next((each for each in worker.output.splitlines() if "A job is done" in each), None))
        processes = subprocess.check_output(["ps", "-Aww", "-o", "ppid=,args="], text=True).splitlines()
        assert any(each.split()[0] == str(worker.popen.pid) and "spawn_main" in each for each in processes)
    assert (service.jobs.read(job.id).status, json.loads(line)["type"]) == ("done", "nationalisation")


@pytest.mark.slow
def test_all_work_is_done_under_spawn_as_the_documented_user_and_goes_on_when_the_shared_server_is_full(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(SPAWNING_EVERYWHERE)
    with RedisServer(tmp_path / "redis", *DURABLE) as server:
        service = RunningService(tmp_path, redis_url=documented_user(server), worker_processes=1)
        service.env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(tmp_path), service.env.get("PYTHONPATH")]))
        with service:
            caller = Caller(service.url, patience=10)
            batch = caller.create("/v1/batches", {"games": 1, "bots": ["greedy", "greedy"]})
            assert caller.ended(f"/v1/batches/{batch['id']}")["status"] == "done"
            assert sum("spawn_main" in command for _, _, command in service.processes()) >= 4
            table = Table(caller).play(FIRST_RUN - 1)
            game = caller.create("/v1/games", {"players": ["Ann", "Bob"], "bots": {"Bob": "greedy"}})
            path, host = f"/v1/games/{game['id']}", {"Authorization": f"Bearer {game['tokens']['host']}"}

            server.client.config_set("maxmemory", 1)
            table.play(1)
            caller.send(
                "POST",
                f"{path}/commands",
                json={"version": 0, "command": table.log()[1]["command"] | {"player": "Ann"}},
                headers=host,
            )
            eventually(lambda: caller.get(path)["version"] > 1, "the bot's move")
            assert caller.ended(table.ask({"type": "nationalisation"}))["status"] == "done"
            eventually(lambda: table.listed_version() == FIRST_RUN, "the fold")
            eventually(lambda: caller.metric("wight_job_seconds_count") == 1, "a spawned child's metrics")
            assert caller.metric("wight_task_failures_total") == 0
        assert not server.client.acl_log() and "Traceback" not in service.output
