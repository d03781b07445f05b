import base64
import json
import logging

import pytest

import wight
from tests.harness.processes import eventually, free_port
from tests.service.hosting import FIRST_RUN, Hosted, pending_work, work
from wight_engine import REVISION
from wight_service import logs
from wight_service.actions import batches, jobs, upkeep
from wight_service.model.work import Work
from wight_service.outbox import sweep
from wight_service.outbox.pending import MAX_DEATHS
from wight_service.service import Service
from wight_service.settings import QUEUES, Settings
from wight_service.settings.queues import QUEUE_TERMS
from wight_service.store.keys import Key
from wight_worker import app, tasks

PLAN = {"games": 1, "bots": ["random", "random"], "options": [], "seed": 0, "first": 0}


def queued(service, queue):
    """The argument of each task in a queue."""
    messages = map(json.loads, service.database.client.lrange(queue, 0, -1))
    return [json.loads(base64.b64decode(message["body"]))[0][0] for message in messages]


def backdate(service, task, attempts=None, seconds=0):
    pending, attempted = service.database.partition(task.name).outbox(task.queue)
    service.database.client.zincrby(pending, -1000 * seconds, task.name)
    if attempts:
        service.database.client.hset(attempted, task.name, attempts)


def test_a_task_is_json_and_carries_the_id_of_its_request(redis_url):
    service = Service(Settings(redis_url=redis_url))
    earlier = logs.request_id.set("request-1")
    game = Hosted(service, bots={"S2": "random"})
    logs.request_id.reset(earlier)
    assert eventually(lambda: queued(service, "games")) == [{game.id: "request-1"}]
    assert eventually(lambda: queued(service, "bots")) == [{}]
    assert service.broker.fair_queues.take("bots") == (Work("bots", game.id), "request-1")


def test_a_task_logs_under_the_id_of_its_request(redis_url, service, monkeypatch):
    seen = []
    monkeypatch.setitem(tasks.WORK, "webhooks", lambda _, task: seen.append((task.name, logs.request_id.get())))
    app.create_app(Settings(redis_url=redis_url)).tasks["wight.webhooks"]({"a": "request-1", "b": None})
    assert seen == [("a", "request-1"), ("b", None)]


def test_every_queue_has_its_task():
    celery = app.create_app(Settings())
    assert {f"wight.{queue}" for queue in QUEUES} <= set(celery.tasks)


def test_a_broker_that_is_down_fails_no_command_and_the_sweep_makes_up_for_it(backend, service, redis_url, caplog):
    caplog.set_level(logging.WARNING)
    cut_off = Service(Settings(redis_url=redis_url, broker_url=f"redis://127.0.0.1:{free_port()}/0"))
    game = Hosted(cut_off, to=20)
    eventually(lambda: "The broker takes no tasks" in caplog.text)
    backdate(service, Work("games", game.id), seconds=sweep.PATIENCE_SECONDS)
    assert (service.sweeper.sweep("games"), backend.sent) == (1, [Work("games", game.id)])


@pytest.mark.parametrize(("bots", "is_urgent"), [(["S2"], True), (["S1", "S2", "S3"], False)])
def test_the_sweep_gives_a_games_bots_their_owner_and_urgency(backend, service, bots, is_urgent):
    game = Hosted(service, bots=dict.fromkeys(bots, "random"), owner="club")
    backdate(service, Work("bots", game.id), seconds=10)
    backend.sent.clear()
    service.sweeper.sweep("bots")
    assert [(work.name, work.owner, work.is_urgent) for work in backend.sent] == [(game.id, "key club", is_urgent)]


def test_the_sweep_gives_a_batch_its_owner_and_still_sends_one_that_is_gone(backend, service):
    kept, gone = (batches.enqueue(service, PLAN | {"games": 1}, REVISION, owner).id for owner in ("club", "other"))
    service.database.client.delete(service.database.partition(gone).name(Key.batch, gone))
    for task in backend.sent:
        backdate(service, task, seconds=10)
    backend.sent.clear()
    service.sweeper.sweep("batches")
    assert {work.name: work.owner for work in backend.sent} == {f"{kept}/0": "key club", f"{gone}/0": None}


def test_the_sweep_is_patient_while_the_queue_has_a_backlog(backend, service):
    batches.enqueue(service, PLAN, REVISION)
    backdate(service, backend.sent[0], seconds=10)
    service.database.client.lpush("batches", "a task")
    assert service.sweeper.sweep("batches") == 0
    backdate(service, backend.sent[0], seconds=QUEUE_TERMS["batches"].backlog_patience_seconds)
    assert service.sweeper.sweep("batches") == 1


def test_a_fold_that_was_overtaken_asks_for_another(backend, service, monkeypatch):
    game, write = Hosted(service), service.folds.write
    monkeypatch.setattr(service.folds, "write", lambda *fold: game.play_to(1) or write(*fold))
    backend.sent.clear()
    tasks.attend(service, Work("games", game.id))
    assert backend.sent == [Work("games", game.id)]


def test_a_shared_fold_that_was_overtaken_asks_for_another(backend, service, monkeypatch):
    game = Hosted(service)
    work(service)
    game.play_to(1)
    monkeypatch.setattr(service.ratings, "count", lambda _: game.play_to(2))
    backend.sent.clear()
    assert list(upkeep.fold_together(service, [game.id])) == [game.id]
    assert backend.sent == pending_work(service) == [Work("games", game.id)]


def test_one_game_that_cannot_be_folded_shows_as_failing_and_holds_up_no_other(redis_url, service):
    broken, sound = Hosted(service), Hosted(service)
    service.database.client.hset(broken.partition.game(broken.id)[1], "record", '{"format": 2}')
    for _ in range(3):
        app.create_app(Settings(redis_url=redis_url)).tasks["wight.games"]({broken.id: None, sound.id: None})
    assert (pending_work(service), service.outbox.counts().failing["games"]) == ([Work("games", broken.id)], 1)


@pytest.mark.parametrize(("deaths", "status"), [(MAX_DEATHS - 1, "done"), (MAX_DEATHS, "failed")])
def test_a_job_that_keeps_killing_its_worker_is_given_up(service, deaths, status):
    job = jobs.enqueue(service, Hosted(service, to=FIRST_RUN).hosted, {"type": "nationalisation"})
    backdate(service, Work("analysis", job.id), f"{deaths} {deaths} 0")
    work(service)
    assert service.jobs.read(job.id).status == status


def test_a_chunk_that_keeps_killing_its_worker_ends_in_error_lines(backend, service, monkeypatch):
    monkeypatch.setattr(wight, "play_game", lambda *_: pytest.fail("It was played again."))
    batch = batches.enqueue(service, PLAN, REVISION)
    backdate(service, backend.sent[0], f"{MAX_DEATHS} {MAX_DEATHS} 0")
    work(service)
    assert service.batches.read(batch.id).status == "done"
    assert "workers died" in json.loads(next(service.batches.results(batch)))["error"]


def test_a_batch_under_newer_rules_is_put_back(backend, service):
    batch = batches.enqueue(service, PLAN, REVISION + 1)
    tasks.attend(service, backend.sent[0])
    assert (service.batches.read(batch.id).status, pending_work(service)) == ("queued", backend.sent)
