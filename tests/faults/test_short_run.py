import sys
from pathlib import Path

import pytest

from tests.faults.deployment import STORES
from tests.faults.run import fault_run
from tests.harness.processes import Process, eventually


@pytest.mark.slow
@pytest.mark.parametrize("store", STORES)
def test_one_fault_of_each_kind_loses_nothing(tmp_path, store):
    report = fault_run(tmp_path, count=14, seed=1860, store=store)
    assert len(report.faults) == 14
    assert report.jobs and report.batches and report.bot_games and report.returns and report.changes and report.turns
    assert report.rated_games
    assert report.answers[503] and report.answers[None], "the faults were not felt"
    assert report.answers.keys() <= {200, 201, 202, 410, 503, None}


@pytest.mark.slow
def test_a_run_that_is_terminated_stops_its_servers(tmp_path):
    command = [sys.executable, "-u", "-m", "tests.faults", "--seed", 1]
    with Process(command, tmp_path / "run.log", {"TMPDIR": tmp_path}, cwd=Path(__file__).parents[2]) as run:
        eventually(lambda: "   1  " in run.output, "the first fault")
        run.popen.terminate()
        run.popen.wait(300)
    logs = list(tmp_path.glob("wight-faults-*/*/server.log"))
    assert len(logs) == 4 and all("bye bye" in log.read_text() for log in logs)
