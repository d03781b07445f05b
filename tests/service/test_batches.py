import orjson
import pytest

from tests.service.hosting import pending_work
from wight_service.actions import batches
from wight_service.errors import Refusal, Unavailable
from wight_service.model.batches import chunk_size
from wight_service.model.work import Work
from wight_service.store.batches import batches as stored_batches
from wight_service.store.idempotency import Idempotency
from wight_service.store.keys import digest

PLAN = {"games": 30, "bots": ["random", "random"], "options": [], "seed": 1, "first": 100}


@pytest.fixture
def service(backend, monkeypatch):
    monkeypatch.setattr("wight_service.model.batches.MAX_CHUNK_GAMES", 8)
    return backend.service(batch_window=2, max_open_batches=2)


def add(service, batch, *chunks):
    for chunk in chunks:
        service.batches.add_chunk(batch, chunk, [{"index": index} for index in batch.indexes(chunk)])
    return service.batches.read(batch.id)


def indexes(service, batch, after=-1):
    return [orjson.loads(line)["index"] for line in service.batches.results(batch, after)]


@pytest.mark.parametrize(
    ("games", "bot", "size"), [(10, "random", 1), (640, "greedy", 10), (100_000, "greedy", 64), (100_000, "planner", 1)]
)
def test_chunks_of_quick_games_are_as_large_as_still_fills_the_window(games, bot, size):
    assert chunk_size({"games": games, "bots": ["random", bot]}, window=64) == size


def test_each_chunk_that_ends_queues_the_next_and_the_last_the_summary(backend, service):
    batch = batches.enqueue(service, PLAN, 1)
    assert pending_work(service) == backend.sent == [Work("batches", f"{batch.id}/{chunk}") for chunk in (0, 1)]
    add(service, batch, 1, 0, 3, 2)
    assert [task.name.split("/")[1] for task in backend.sent] == ["0", "1", "2", "3", "summary"]
    service.batches.finish(batch, {"games": 30})
    assert (service.batches.read(batch.id).status, pending_work(service)) == ("done", [])


def test_a_chunk_played_twice_counts_once(service):
    batch = add(service, batches.enqueue(service, PLAN, 1), 0, 0)
    assert (batch.done, len(indexes(service, batch)), len(pending_work(service))) == (8, 8, 2)


def test_results_come_in_order_and_stop_at_the_first_gap(service):
    batch = batches.enqueue(service, PLAN, 1)
    assert indexes(service, add(service, batch, 1)) == []
    assert indexes(service, add(service, batch, 0, 3)) == list(range(100, 116))
    assert indexes(service, add(service, batch, 2), after=110) == list(range(111, 130))
    assert indexes(service, batch, after=129) == []


def test_a_cancelled_batch_keeps_its_results_and_takes_no_more(service):
    batch = service.batches.cancel(add(service, batches.enqueue(service, PLAN, 1), 0))
    assert (add(service, batch, 1).done, batch.status) == (8, "cancelled")
    service.batches.finish(batch, {"games": 8})
    assert service.batches.read(batch.id).status == "cancelled"


def test_open_batches_are_counted_by_owner(service):
    first, _ = batches.enqueue(service, PLAN, 1, "club"), batches.enqueue(service, PLAN, 1, "club")
    with pytest.raises(Refusal, match="already have 2"):
        batches.enqueue(service, PLAN, 1, "club")
    batches.enqueue(service, PLAN, 1, "another")
    service.batches.cancel(first)
    assert batches.enqueue(service, PLAN, 1, "club").status == "queued"


def test_a_repeated_creation_gives_the_same_batch(service):
    key = Idempotency(digest("key"), digest("request"))
    assert len({batches.enqueue(service, PLAN, 1, idempotency=key).id for _ in range(3)}) == 1


def test_every_key_of_a_batch_expires(service):
    batch = add(service, batches.enqueue(service, PLAN, 1), 0)
    partition = service.database.partition(batch.id)
    for key in (
        ("batch", batch.id),
        ("results", batch.id),
        ("open-batches", digest(None)),
        ("batches-of", digest(None)),
    ):
        assert 0 < service.database.client.ttl(partition.key(*key)) <= service.settings.batch_ttl_seconds


def test_a_batch_of_an_earlier_format_is_upgraded_and_one_of_a_later_format_is_left_alone(service, monkeypatch):
    old = batches.enqueue(service, PLAN, 1)
    with monkeypatch.context() as later_release:
        later_release.setattr(stored_batches, "UPGRADES", [dict, lambda fixed: fixed | {"owner": "upgraded"}])
        new = batches.enqueue(service, PLAN, 1)
        assert (service.batches.read(old.id).owner, new.owner) == ("upgraded", None)
    with pytest.raises(Unavailable, match="a batch of storage format 3"):
        service.batches.read(new.id)
