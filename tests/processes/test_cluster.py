"""The service on a Redis Cluster: whole, with a node away, after a failover, and while a slot moves."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.bots.positions import whole_game
from tests.harness.cluster import cluster
from tests.harness.players import Caller, Table
from tests.harness.processes import eventually
from tests.harness.service import Api, Worker, run_wight, status_of
from wight import write_game
from wight_service.store.keys import META, channel
from wight_service.store.server import memory

pytestmark = pytest.mark.slow

NEW_GAME = {"method": "POST", "path": "/v1/games", "json": {"players": ["Ann", "Bob"]}}


def log_key(nodes, table):
    return next(key.decode() for node in nodes.primaries() for key in node.client.keys(f"*:log:{table.game['id']}"))


def test_a_whole_game_a_job_a_batch_and_a_long_poll_work_on_a_cluster(tmp_path, redis_cluster, cluster_url, redis_url):
    settings = {"redis_url": cluster_url, "broker_url": redis_url}
    with Api(tmp_path / "api.log", **settings) as api, Worker(tmp_path / "worker.log", **settings):
        caller = Caller(api.url, again=())
        tables = [Table(caller).play(3) for _ in range(40)]
        assert all(node.client.keys("wight:*:log:*") for node in redis_cluster.servers)
        job = tables[0].play_to("run").ask({"type": "nationalisation"})
        assert caller.get(job, wait=30)["status"] == "done"
        tables[0].play().check()
        start = json.loads(write_game(whole_game()))
        batch = caller.create("/v1/batches", {"games": 3, "bots": ["random"] * 3, "start": start, "at": 90})
        assert caller.ended(f"/v1/batches/{batch['id']}")["summary"]["finished"] == 3
        assert [each["start"]["at"] for each in caller.get("/v1/batches")["batches"]] == [90]
        eventually(lambda: tables[0].listed_version() == len(tables[0].accepted), "the fold")
    assert run_wight("admin", "verify", **settings).stdout == "Games sound: 40. Games with faults: 0.\n"


@pytest.fixture
def nodes(tmp_path):
    with cluster(tmp_path) as nodes:
        yield nodes


@pytest.fixture
def settings(nodes, redis_url):
    return {"redis_url": nodes.url, "broker_url": redis_url, "sweep_seconds": 1}


@pytest.fixture
def api(tmp_path, settings):
    with Api(tmp_path / "api.log", **settings) as api:
        yield api


def tables_on_and_off(node, nodes, api):
    caller = Caller(api.url)
    tables = [Table(caller).play(1) for _ in range(30)]
    its_own = [table for table in tables if nodes.holder(log_key(nodes, table)) is node]
    return its_own, [table for table in tables if table not in its_own]


def test_with_one_node_away_the_games_on_the_others_go_on_and_new_ones_start(nodes, api):
    lost = nodes.holder(META)
    its_own, others = tables_on_and_off(lost, nodes, api)
    lost.kill()
    assert {table.caller.once(**table.next_move()).status_code for table in its_own} == {503}
    for table in others:
        table.play(1).check()
    time.sleep(memory.CHECK_SECONDS)  # so that no reading from before counts
    eventually(lambda: others[0].caller.once(**NEW_GAME).status_code == 201, "a new game", timeout=20)
    lost.start()
    for table in its_own:
        table.play(1).check()


def test_a_caller_plays_on_while_the_node_that_counts_their_rate_is_away(tmp_path, nodes, settings):
    with Api(tmp_path / "api.log", **settings, rate_limits="on", rate_creations=0) as api:
        Table(Caller(api.url)).play(1)
        lost = next(node for node in nodes.servers if node.client.keys("*:rate:*"))
        _, (table, *_) = tables_on_and_off(lost, nodes, api)
        lost.kill()
        assert table.caller.once(**table.next_move()).status_code == 201


def test_an_api_is_ready_while_any_node_answers(nodes, api):
    assert status_of(f"{api.url}/readyz") == 200
    for lost in nodes.servers:
        lost.kill()
        assert [status_of(f"{api.url}/readyz") for _ in range(6)][1:] == [200] * 5
        lost.start()
        eventually(nodes.in_step, "the node to serve again")
    for lost in nodes.servers:
        lost.kill()
    assert {status_of(f"{api.url}/readyz") for _ in range(6)} == {503}


def test_with_one_node_away_a_long_poll_hears_of_a_move_on_another(nodes, api):
    lost = nodes.servers[0]
    _, others = tables_on_and_off(lost, nodes, api)
    table = next(table for table in others if nodes.holder(channel(table.game["id"])) is lost)
    lost.kill()
    with ThreadPoolExecutor(1) as pool:
        waiter = pool.submit(Caller(api.url, timeout=60).get, table.path, after=1, wait=30)
        eventually(lambda: any(node.client.pubsub_channels() for node in nodes.servers[1:]), "it to listen", timeout=25)
        table.play(1)
        assert waiter.result()["version"] == 2


def test_with_one_node_away_the_sweep_finds_the_lost_tasks_on_the_others(tmp_path, nodes, api, settings, redis_server):
    lost = next(node for node in nodes.servers if node is not nodes.holder(META))  # which a worker needs to start
    _, others = tables_on_and_off(lost, nodes, api)
    jobs = [table.ask({"type": "nationalisation"}) for table in others]
    eventually(lambda: redis_server.client.llen("analysis") == len(jobs), "the tasks to be sent")
    redis_server.client.flushall()
    lost.kill()
    with Worker(tmp_path / "worker.log", **settings):
        assert {others[0].caller.ended(job, timeout=60)["status"] for job in jobs} == {"done"}


def test_a_game_is_whole_after_its_slot_has_moved_under_it(tmp_path, nodes, api, settings):
    def try_a_move():
        answer = table.caller.once(**table.next_move())
        assert answer.status_code in (201, 503)
        if answer.status_code == 201:
            table.accepted.append(answer.json()["stamp"])

    with Worker(tmp_path / "worker.log", **settings):
        table = Table(Caller(api.url)).play(60)
        key = log_key(nodes, table)
        target = next(node for node in nodes.servers if node is not nodes.holder(key))
        nodes.move_slot(key, target, meanwhile=try_a_move)
        table.play(20).check()
        assert target.client.xlen(key) == len(table.accepted) + 1
        eventually(lambda: table.listed_version() == len(table.accepted), "the fold")
    assert run_wight("admin", "verify", **settings).stdout == "Games sound: 1. Games with faults: 0.\n"


def test_after_a_failover_an_idle_api_starts_games_and_has_every_accepted_move(tmp_path, redis_url):
    with (
        cluster(tmp_path, replicated=True, down_after_ms=2000) as nodes,
        Api(tmp_path / "api.log", redis_url=nodes.url, broker_url=redis_url) as api,
    ):
        table = Table(Caller(api.url)).play(20)
        old = nodes.holder(log_key(nodes, table))
        old.kill()
        eventually(lambda: old not in nodes.primaries(), "the failover")
        eventually(lambda: table.caller.once(**NEW_GAME).status_code == 201, "a new game", timeout=20)
        table.check()
        old.start()
        table.play(20).check()
