import json
import subprocess
import sys

import pytest

from tests.harness.processes import Process, eventually
from tests.harness.service import environment
from tests.service.hosting import FIRST_RUN, Hosted
from wight_service.actions import jobs
from wight_service.service import Service
from wight_service.settings import Settings

SPAWNING = "import billiard; billiard.set_start_method('spawn'); from wight_cli.main import main; main()"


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
