import pytest

from tests.harness.processes import eventually
from tests.service.hosting import Hosted
from wight_service.outbox.flags import Flag


@pytest.fixture
def flag(store):
    return Flag("games", Hosted(store).id)


def let_time_pass(store, flag):
    """Ends the flag's lease or back-off."""
    flags, attempts = store.database.partition(flag.name).flags(flag.queue)
    count, unsettled, _ = store.database.client.hget(attempts, flag.name).split()
    store.database.client.hset(attempts, flag.name, b" ".join([count, unsettled, b"1"]))
    store.database.client.zadd(flags, {flag.name: 1})


def test_a_fresh_flag_is_left_to_its_task(store, flag):
    assert list(store.flags.overdue("games", 600)) == []


def test_an_overdue_flag_goes_to_one_sweeper(backend, store, flag):
    store.database.client.zadd(store.database.partition(flag.name).flags("games")[0], {flag.name: 1})
    assert store.flags.counts().oldest_seconds["games"] > 600
    assert list(store.flags.overdue("games", 600)) == [flag]
    assert list(backend.store().flags.overdue("games", 600)) == []


def test_a_claimed_flag_is_neither_claimed_again_nor_swept(store, flag):
    with store.flags.claim(flag) as first, store.flags.claim(flag) as second:
        assert (first, second) == (1, 0)
        assert list(store.flags.overdue("games", 0)) == []
    with store.flags.claim(flag) as later:
        assert later == 1


def test_a_flag_that_is_down_cannot_be_claimed(store, flag):
    store.flags.lower(flag)
    with store.flags.claim(flag) as claimed:
        assert not claimed


def test_a_lease_is_renewed_while_its_work_goes_on(backend, flag):
    store = backend.store(sweep_seconds=1)
    flags, _ = store.database.partition(flag.name).flags("games")
    with store.flags.claim(flag):
        first = store.database.client.zscore(flags, flag.name)
        eventually(lambda: store.database.client.zscore(flags, flag.name) > first)


def test_a_claim_counts_the_workers_that_died_and_not_those_that_failed(store, flag):
    with pytest.raises(RuntimeError), store.flags.claim(flag):
        raise RuntimeError
    let_time_pass(store, flag)
    with pytest.raises(SystemExit), store.flags.claim(flag) as second:
        raise SystemExit
    let_time_pass(store, flag)
    with store.flags.claim(flag) as third:
        assert (second, third) == (1, 2)


def test_a_flag_that_keeps_failing_backs_off_ever_longer_and_is_counted(store, flag):
    flags, _ = store.database.partition(flag.name).flags("games")
    due = []
    for failures in range(1, 10):
        store.flags.fail(flag)
        due.append(store.database.client.zscore(flags, flag.name))
        assert store.flags.counts().failing["games"] == (failures >= 3)
    assert due[-1] - due[0] >= 255_000
    assert list(store.flags.overdue("games", 0)) == []
    assert store.folds.fold(flag.name)
    assert [counts["games"] for counts in store.flags.counts()] == [0, 0, 0]
