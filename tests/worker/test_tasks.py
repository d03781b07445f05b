import base64
import json
import logging

import pytest

import wight
from tests.harness.processes import eventually, free_port
from tests.service.hosting import FIRST_RUN, Hosted, flags_up, work
from wight_engine import REVISION
from wight_service import logs
from wight_service.outbox import sweep
from wight_service.outbox.flags import MAX_DEATHS, Flag
from wight_service.service import Store
from wight_service.settings import QUEUES, Settings
from wight_worker import app

PLAN = {"games": 1, "bots": ["random", "random"], "options": [], "seed": 0, "first": 0}


def queued(store, queue):
    """The argument of each task in a queue."""
    messages = map(json.loads, store.database.client.lrange(queue, 0, -1))
    return [json.loads(base64.b64decode(message["body"]))[0][0] for message in messages]


def backdate(store, flag, attempts=None, seconds=0):
    flags, attempted = store.database.partition(flag.name).flags(flag.queue)
    store.database.client.zincrby(flags, -1000 * seconds, flag.name)
    if attempts:
        store.database.client.hset(attempted, flag.name, attempts)


def test_a_task_is_json_and_carries_the_id_of_its_request(redis_url):
    store = Store(Settings(redis_url=redis_url))
    earlier = logs.request_id.set("request-1")
    game = Hosted(store, bots={"S2": "random"})
    logs.request_id.reset(earlier)
    for queue in ("bots", "games"):
        assert eventually(lambda queue=queue: queued(store, queue)) == [{game.id: "request-1"}]


def test_a_task_logs_under_the_id_of_its_request(redis_url, store, monkeypatch):
    seen = []
    monkeypatch.setitem(app.WORK, "games", lambda _, flag: seen.append((flag.name, logs.request_id.get())))
    app.create_app(Settings(redis_url=redis_url)).tasks["wight.games"]({"a": "request-1", "b": None})
    assert seen == [("a", "request-1"), ("b", None)]


def test_every_queue_has_its_task():
    celery = app.create_app(Settings())
    assert {f"wight.{queue}" for queue in QUEUES} <= set(celery.tasks)


def test_a_broker_that_is_down_fails_no_command_and_the_sweep_makes_up_for_it(backend, store, redis_url, caplog):
    caplog.set_level(logging.WARNING)
    cut_off = Store(Settings(redis_url=redis_url, broker_url=f"redis://127.0.0.1:{free_port()}/0"))
    game = Hosted(cut_off, to=20)
    eventually(lambda: "The broker takes no tasks" in caplog.text)
    backdate(store, Flag("games", game.id), seconds=sweep.PATIENCE_SECONDS)
    assert (sweep.sweep(store, "games"), backend.sent) == (1, [Flag("games", game.id)])


def test_the_sweep_is_patient_while_the_queue_has_a_backlog(backend, store):
    store.batches.create(PLAN, REVISION)
    backdate(store, backend.sent[0], seconds=10)
    store.database.client.lpush("batches", "a task")
    assert sweep.sweep(store, "batches") == 0
    backdate(store, backend.sent[0], seconds=sweep.BACKLOG_PATIENCE_SECONDS["batches"])
    assert sweep.sweep(store, "batches") == 1


def test_a_fold_that_was_overtaken_asks_for_another(backend, store, monkeypatch):
    game, write = Hosted(store), store.folds.write
    monkeypatch.setattr(store.folds, "write", lambda *fold: game.play_to(1) or write(*fold))
    backend.sent.clear()
    app.attend(store, Flag("games", game.id))
    assert backend.sent == [Flag("games", game.id)]


def test_one_game_that_cannot_be_folded_shows_as_failing_and_holds_up_no_other(redis_url, store):
    broken, sound = Hosted(store), Hosted(store)
    store.database.client.hset(broken.partition.game(broken.id)[1], "record", '{"format": 2}')
    for _ in range(3):
        app.create_app(Settings(redis_url=redis_url)).tasks["wight.games"]({broken.id: None, sound.id: None})
    assert (flags_up(store), store.flags.counts().failing["games"]) == ([Flag("games", broken.id)], 1)


@pytest.mark.parametrize(("deaths", "status"), [(MAX_DEATHS - 1, "done"), (MAX_DEATHS, "failed")])
def test_a_job_that_keeps_killing_its_worker_is_given_up(store, deaths, status):
    job = store.jobs.request(Hosted(store, to=FIRST_RUN).table, {"type": "nationalisation"})
    backdate(store, Flag("analysis", job.id), f"{deaths} {deaths} 0")
    work(store)
    assert store.jobs.read(job.id).status == status


def test_a_chunk_that_keeps_killing_its_worker_ends_in_error_lines(backend, store, monkeypatch):
    monkeypatch.setattr(wight, "play_game", lambda *_: pytest.fail("It was played again."))
    batch = store.batches.create(PLAN, REVISION)
    backdate(store, backend.sent[0], f"{MAX_DEATHS} {MAX_DEATHS} 0")
    work(store)
    assert store.batches.read(batch.id).status == "done"
    assert "workers died" in json.loads(next(store.batches.results(batch)))["error"]


def test_a_batch_under_newer_rules_is_put_back(backend, store):
    batch = store.batches.create(PLAN, REVISION + 1)
    app.attend(store, backend.sent[0])
    assert (store.batches.read(batch.id).status, flags_up(store)) == ("queued", backend.sent)
