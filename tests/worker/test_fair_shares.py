"""The order of service. The tasks go through a real broker, and the tests stand in for Celery's worker."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness.processes import eventually
from tests.service.hosting import FIRST_RUN, Hosted, pending_work
from wight_engine import REVISION
from wight_service.actions import batches, jobs
from wight_service.model.work import Work
from wight_service.outbox import time_sharing
from wight_service.outbox.fair_queue import Ticket, current_owner
from wight_service.service import Service
from wight_service.settings import Settings
from wight_worker import tasks

PLAN = {"games": 3, "bots": ["random", "random"], "options": [], "seed": 0, "first": 0}
ALL_BOTS = {"S1": "random", "S2": "random", "S3": "random"}


@pytest.fixture
def service(redis_url):
    earlier = current_owner.set(None)
    yield Service(Settings(redis_url=redis_url))
    current_owner.reset(earlier)


def join(service, *names, is_urgent=False):
    """The first letter of a name is its owner."""
    return [service.broker.fair_queues.join(Ticket(Work("analysis", name, name[0], is_urgent))) for name in names]


def served(service, queue, tasks_sent=0):
    eventually(lambda: service.broker.depth(queue) == tasks_sent)
    return [ticket.work for ticket in iter(lambda: service.broker.fair_queues.take(queue), None)]


def test_urgent_work_comes_first_and_owners_take_turns(service):
    join(service, "a1", "a2", "a3", "b1", "b2", "a1", "c1")
    join(service, "d1", "d2", "a4", is_urgent=True)
    assert [work.name for work in served(service, "analysis")] == ["d1", "a4", "d2", "a1", "b1", "c1", "a2", "b2", "a3"]
    assert service.database.client.keys("wight:line:*") == []


def test_a_fair_queue_asks_for_no_more_tasks_than_it_has_work(service):
    service.database.client.lpush("analysis", "a task")
    assert join(service, "a1", "a1", "a2") == [False, False, True]


def test_many_batches_of_one_key_get_one_turn(service):
    for owner in ("club", "club", "club", "other"):
        batches.enqueue(service, PLAN, REVISION, owner)
    assert [work.owner for work in served(service, "batches", 12)] == ["key club", "key other"] * 3 + ["key club"] * 6


def test_jobs_take_turns_by_the_address_that_asked(service):
    for address in ("10.0.0.1", "10.0.0.1", "10.0.0.2"):
        current_owner.set(address)
        jobs.enqueue(service, Hosted(service, to=FIRST_RUN).hosted, {"type": "nationalisation"})
    assert [work.owner for work in served(service, "analysis", 3)] == ["10.0.0.1", "10.0.0.2", "10.0.0.1"]


def test_a_table_with_a_person_goes_before_tables_of_bots(service):
    alone = [Hosted(service, bots=ALL_BOTS, owner=owner).id for owner in ("club", "club", "other")]
    person = Hosted(service, bots={"S2": "random"}, owner="club").id
    assert [work.name for work in served(service, "bots", 4)] == [person, alone[0], alone[2], alone[1]]


def test_work_that_follows_from_other_work_keeps_its_owner(service):
    current_owner.set("10.0.0.1")
    Hosted(service, bots=ALL_BOTS)
    current_owner.set(None)
    eventually(lambda: service.broker.depth("bots"))
    service.database.client.delete("bots")
    tasks.serve_next(service, "bots")
    assert [work.owner for work in served(service, "bots", 1)] == ["10.0.0.1"]


def test_the_sweep_fills_a_lost_queue_again(service):
    batches.enqueue(service, PLAN, REVISION)
    eventually(lambda: service.broker.depth("batches") == 3)
    service.database.client.delete("batches", *service.database.client.keys("wight:line:*"))
    eventually(lambda: service.sweeper.sweep("batches"))
    eventually(lambda: service.sweeper.sweep("batches") == 0 and service.broker.depth("batches") == 3)
    assert set(served(service, "batches", 3)) == set(pending_work(service))


@pytest.mark.parametrize(("allowance", "others"), [(600, ["b1", "c1", "b2"]), (0, ["b1", "c1"])])
def test_other_owners_are_served_while_long_work_holds_the_only_process(service, monkeypatch, allowance, others):
    seen, may_end = [], threading.Event()

    def do(_, work):
        seen.append(work.name)
        if work.name == "a1":
            may_end.wait(60)

    monkeypatch.setitem(tasks.WORK, "analysis", do)
    monkeypatch.setattr(time_sharing, "ALLOWANCE_SECONDS", allowance)
    join(service, "a1", "a2", "b1", "b2", "c1")
    with ThreadPoolExecutor() as pool:
        task = pool.submit(tasks.serve_next, service, "analysis")
        eventually(lambda: len(seen) > len(others))
        during = list(seen)
        may_end.set()
        task.result(60)
    assert sorted(during) == sorted(["a1", *others])
