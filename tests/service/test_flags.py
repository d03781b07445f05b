import pytest

from tests.harness.processes import eventually
from tests.service.hosting import Hosted
from wight_service.outbox.flags import Flag


@pytest.fixture
def flag(service):
    return Flag("games", Hosted(service).id)


def let_time_pass(service, flag):
    """Ends the flag's lease or back-off."""
    flags, attempts = service.database.partition(flag.name).flags(flag.queue)
    count, unsettled, _ = service.database.client.hget(attempts, flag.name).split()
    service.database.client.hset(attempts, flag.name, b" ".join([count, unsettled, b"1"]))
    service.database.client.zadd(flags, {flag.name: 1})


def test_a_fresh_flag_is_left_to_its_task(service, flag):
    assert list(service.flags.overdue("games", 600)) == []


def test_an_overdue_flag_goes_to_one_sweeper(backend, service, flag):
    service.database.client.zadd(service.database.partition(flag.name).flags("games")[0], {flag.name: 1})
    assert service.flags.counts().oldest_seconds["games"] > 600
    assert list(service.flags.overdue("games", 600)) == [flag]
    assert list(backend.service().flags.overdue("games", 600)) == []


def test_a_claimed_flag_is_neither_claimed_again_nor_swept(service, flag):
    with service.flags.claim(flag) as first, service.flags.claim(flag) as second:
        assert (first, second) == (1, 0)
        assert list(service.flags.overdue("games", 0)) == []
    with service.flags.claim(flag) as later:
        assert later == 1


def test_a_flag_that_is_down_cannot_be_claimed(service, flag):
    service.flags.lower(flag)
    with service.flags.claim(flag) as claimed:
        assert not claimed


def test_a_lease_is_renewed_while_its_work_goes_on(backend, flag):
    service = backend.service(sweep_seconds=1)
    flags, _ = service.database.partition(flag.name).flags("games")
    with service.flags.claim(flag):
        first = service.database.client.zscore(flags, flag.name)
        eventually(lambda: service.database.client.zscore(flags, flag.name) > first)


def test_a_claim_counts_the_workers_that_died_and_not_those_that_failed(service, flag):
    with pytest.raises(RuntimeError), service.flags.claim(flag):
        raise RuntimeError
    let_time_pass(service, flag)
    with pytest.raises(SystemExit), service.flags.claim(flag) as second:
        raise SystemExit
    let_time_pass(service, flag)
    with service.flags.claim(flag) as third:
        assert (second, third) == (1, 2)


def test_a_flag_that_keeps_failing_backs_off_ever_longer_and_is_counted(service, flag):
    flags, _ = service.database.partition(flag.name).flags("games")
    due = []
    for failures in range(1, 10):
        service.flags.fail(flag)
        due.append(service.database.client.zscore(flags, flag.name))
        assert service.flags.counts().failing["games"] == (failures >= 3)
    assert due[-1] - due[0] >= 255_000
    assert list(service.flags.overdue("games", 0)) == []
    assert service.folds.fold(flag.name)
    assert [counts["games"] for counts in service.flags.counts()] == [0, 0, 0]
