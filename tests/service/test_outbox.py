import pytest

from tests.harness.processes import eventually
from tests.service.hosting import Hosted
from wight_service.model.work import Work


@pytest.fixture
def task(service):
    return Work("games", Hosted(service).id)


def let_time_pass(service, task):
    """Ends the task's lease or back-off."""
    pending, attempts = service.database.partition(task.name).outbox(task.queue)
    count, unsettled, _ = service.database.client.hget(attempts, task.name).split()
    service.database.client.hset(attempts, task.name, b" ".join([count, unsettled, b"1"]))
    service.database.client.zadd(pending, {task.name: 1})


def test_fresh_work_is_left_to_its_task(service, task):
    assert list(service.outbox.overdue("games", 600)) == []


def test_overdue_work_goes_to_one_sweeper(backend, service, task):
    service.database.client.zadd(service.database.partition(task.name).outbox("games")[0], {task.name: 1})
    assert service.outbox.counts().oldest_seconds["games"] > 600
    assert list(service.outbox.overdue("games", 600)) == [task]
    assert list(backend.service().outbox.overdue("games", 600)) == []


def test_claimed_work_is_neither_claimed_again_nor_swept(service, task):
    with service.outbox.claim(task) as first, service.outbox.claim(task) as second:
        assert (first, second) == (1, 0)
        assert list(service.outbox.overdue("games", 0)) == []
    with service.outbox.claim(task) as later:
        assert later == 1


def test_work_that_is_not_pending_cannot_be_claimed(service, task):
    service.outbox.discard(task)
    with service.outbox.claim(task) as claimed:
        assert not claimed


def test_a_lock_is_renewed_while_its_work_goes_on(backend, task):
    service = backend.service(sweep_seconds=1)
    pending, _ = service.database.partition(task.name).outbox("games")
    with service.outbox.claim(task):
        first = service.database.client.zscore(pending, task.name)
        eventually(lambda: service.database.client.zscore(pending, task.name) > first)


def test_a_claim_counts_the_workers_that_died_and_not_those_that_failed(service, task):
    with pytest.raises(RuntimeError), service.outbox.claim(task):
        raise RuntimeError
    let_time_pass(service, task)
    with pytest.raises(SystemExit), service.outbox.claim(task) as second:
        raise SystemExit
    let_time_pass(service, task)
    with service.outbox.claim(task) as third:
        assert (second, third) == (1, 2)


def test_work_that_keeps_failing_backs_off_ever_longer_and_is_counted(service, task):
    pending, _ = service.database.partition(task.name).outbox("games")
    due = []
    for failures in range(1, 10):
        service.outbox.fail(task)
        due.append(service.database.client.zscore(pending, task.name))
        assert service.outbox.counts().failing["games"] == (failures >= 3)
    assert due[-1] - due[0] >= 255_000
    assert list(service.outbox.overdue("games", 0)) == []
    assert service.folds.fold(task.name)
    assert [counts["games"] for counts in service.outbox.counts()] == [0, 0, 0]
