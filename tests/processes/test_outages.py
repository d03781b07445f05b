"""Each role alone, with another part away."""

import json
import time

import pytest

from tests.harness import servers
from tests.harness.players import Caller, Table
from tests.harness.processes import eventually, free_port
from tests.harness.sentinel import watched_pair
from tests.harness.service import Api, Worker, status_of
from wight_service.model.batches import MAX_CHUNK_GAMES

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("broker", ["up", "down"])
def test_people_play_on_with_no_worker_and_folds_and_jobs_catch_up_afterwards(tmp_path, redis_url, broker):
    settings = {"redis_url": redis_url, "sweep_seconds": 1}
    away = {"broker_url": f"redis://127.0.0.1:{free_port()}"} if broker == "down" else {}
    with Api(tmp_path / "api.log", **settings, **away) as api:
        table = Table(Caller(api.url, again=())).play(100).play_to("run")
        job = table.ask({"type": "best_run"})
        table.play().check()
        assert (table.listed_version(), table.caller.get(job)["status"]) == (0, "queued")
        with Worker(tmp_path / "worker.log", **settings):
            assert table.caller.ended(job)["status"] == "done"
            eventually(lambda: table.listed_version() == len(table.accepted), "the fold")


def test_with_redis_down_the_answer_is_503_and_the_service_recovers_by_itself(tmp_path):
    store = servers.RedisServer(tmp_path, *servers.DURABLE)
    settings = {"redis_url": store.url, "sweep_seconds": 1}
    # They start before the store does.
    with Api(tmp_path / "api.log", **settings) as api, Worker(tmp_path / "worker.log", **settings), store:
        table = Table(Caller(api.url)).play(20)
        for strike, revive in [(store.kill, store.start), (store.pause, store.resume)]:
            strike()
            for answer in (table.caller.once(**table.next_move()), table.caller.once("GET", table.path)):
                assert answer.status_code == 503 and int(answer.headers["Retry-After"]) > 0
                assert answer.headers["Content-Type"] == "application/problem+json"
            assert (status_of(f"{api.url}/healthz"), status_of(f"{api.url}/readyz")) == (200, 503)
            revive()
            table.play(20).check()
            assert status_of(f"{api.url}/readyz") == 200
            eventually(lambda: table.listed_version() == len(table.accepted), "the fold")


def test_a_move_is_not_called_accepted_until_the_replica_has_it(tmp_path):
    with (
        watched_pair(tmp_path) as group,
        Api(tmp_path / "api.log", redis_url=group.url, wait_replicas_ms=200) as api,
    ):
        primary, replica = group.servers
        table = Table(Caller(api.url)).play(5)
        replica.pause()
        # The second time it is a retry of an entry that the primary has, and still not safe.
        assert [table.caller.once(**table.next_move()).status_code for _ in range(2)] == [503, 503]
        replica.resume()
        table.play(20)
        primary.kill()
        eventually(lambda: group.primaries() == [replica], "the failover")
        table.check()
        primary.start()
        table.play(20).check()


def test_metrics_add_up_across_processes_and_logs_are_json_with_no_secret(tmp_path, redis_url):
    key, port = "a-secret-of-the-club", free_port()
    settings = {"redis_url": redis_url, "api_keys": f"club:{key}", "log_level": "debug"}
    with (
        Api(tmp_path / "api.log", api_processes=2, **settings) as api,
        Worker(tmp_path / "worker.log", metrics_port=port, worker_processes=2, **settings) as worker,
    ):
        headers = {"X-API-Key": key, "X-Request-Id": "follow-me", "Connection": "close"}
        table = Table(Caller(api.url, headers=headers)).play_to("run")
        table.caller.ended(table.ask({"type": "best_run"}))
        assert {table.caller.metric("wight_commands_total") for _ in range(10)} == {len(table.accepted)}
        eventually(lambda: Caller(f"http://127.0.0.1:{port}").metric("wight_job_seconds_count") == 1, "the job's time")
    assert (api.popen.returncode, worker.popen.returncode) == (0, 0)
    for process in (api, worker):
        assert "follow-me" in {json.loads(line).get("request_id") for line in process.output.splitlines()}
        assert key not in process.output and table.token not in process.output


@pytest.mark.parametrize(("keys", "warns"), [("", True), ("club:a-secret-of-the-club", False)])
def test_an_api_that_others_can_reach_warns_if_it_has_no_keys(tmp_path, redis_url, keys, warns):
    with Api(tmp_path / "api.log", redis_url=redis_url, trusted_proxies=1, api_keys=keys) as api:
        assert ("no WIGHT_API_KEYS" in api.output) is warns


def test_a_worker_whose_task_ends_while_the_broker_is_away_takes_tasks_again_afterwards(tmp_path, redis_url):
    broker = servers.RedisServer(tmp_path)
    settings = {"redis_url": redis_url, "broker_url": broker.url, "sweep_seconds": 1, "batch_window": 1}
    with broker, Api(tmp_path / "api.log", **settings) as api, Worker(tmp_path / "worker.log", **settings):
        caller, games = Caller(api.url), MAX_CHUNK_GAMES + 1
        path = "/v1/batches/" + caller.create("/v1/batches", {"games": games, "bots": ["greedy"] * 4})["id"]
        eventually(lambda: caller.get(path)["status"] == "running", "the first of two chunks to begin")
        broker.kill()
        eventually(lambda: caller.get(path)["done"], "it to end")
        time.sleep(1)  # Celery acknowledges a task a moment after its end, and nothing outside shows when
        broker.start()
        assert caller.ended(path, timeout=60)["done"] == games
