import pytest

from tests.faults.deployment import STORES
from tests.faults.run import fault_run


@pytest.mark.slow
@pytest.mark.parametrize("store", STORES)
def test_one_fault_of_each_kind_loses_nothing(tmp_path, store):
    report = fault_run(tmp_path, count=12, seed=1860, store=store)
    assert len(report.faults) == 12
    assert report.jobs and report.batches and report.bot_games
    assert report.answers[503] and report.answers[None], "the faults were not felt"
    assert report.answers.keys() <= {200, 201, 202, 503, None}
