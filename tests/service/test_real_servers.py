"""What fakeredis cannot show: memory limits, replicas, and the slots of a Cluster."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tests.harness.processes import eventually
from tests.harness.servers import DURABLE, RedisServer
from tests.service.hosting import FIRST_RUN, Backend, Hosted, replayed, work
from wight_service.actions import batches, jobs, moves
from wight_service.errors import Unavailable
from wight_service.model.credentials import Credentials
from wight_service.model.seats import Orders
from wight_service.store.server.rates import spend
from wight_service.store.server.single_flight import SingleFlight

PLAN = {"games": 1, "bots": ["random", "random"], "options": [], "seed": 0, "first": 0}


def test_at_the_memory_limit_nothing_new_starts_and_a_game_under_way_goes_on(redis_url, redis_server):
    backend = Backend(redis_url)
    game = Hosted(backend.service())
    redis_server.client.config_set("maxmemory", 1000)
    game.service = service = backend.service()

    for start in (lambda: Hosted(service), lambda: batches.enqueue(service, PLAN, 1)):
        with pytest.raises(Unavailable, match="nearly full"):
            start()
    game.play_to(FIRST_RUN)
    spend(service.database, "commands", "someone", 10)
    job = jobs.enqueue(service, game.hosted, {"type": "best_run", "goal": "revenue", "corporation": "IOW"})
    game.seat("S1", orders=Orders(run="revenue"))
    assert list(service.outbox.overdue("games", 0))
    work(service)
    assert service.jobs.read(job.id).status == "done"
    assert game.hosted.position.game.view() == replayed("worked-example", FIRST_RUN + 1).view()


def test_a_full_store_takes_and_keeps_no_review_advice_or_job_about_the_past(redis_url, redis_server):
    backend = Backend(redis_url)
    game = Hosted(backend.service(), to=2)
    known = jobs.enqueue(game.service, game.service.hosted_games.read(game.id, 0), {"type": "nationalisation"})
    queued = jobs.enqueue(game.service, game.hosted, {"type": "review"})
    redis_server.client.config_set("maxmemory", 1000)
    service = backend.service()

    def ask(job_type, version):
        return jobs.enqueue(service, service.hosted_games.read(game.id, version), {"type": job_type})

    for refused in (("review", 1), ("advice", 2), ("nationalisation", 1)):
        with pytest.raises(Unavailable, match="nearly full"):
            ask(*refused)
    assert ask("nationalisation", 0).id == known.id
    work(service)
    assert (service.jobs.read(known.id).status, service.jobs.read(queued.id).error["code"]) == ("done", "store_full")
    with pytest.raises(Unavailable, match="nearly full"):
        ask("review", 2)


def test_a_server_with_no_limit_is_measured_against_its_machine(redis_url, redis_server):
    memory = redis_server.client.info("memory")
    share = memory["used_memory"] / memory["total_system_memory"]
    assert Backend(redis_url).service().memory.fullest() == pytest.approx(1.5 * share, rel=0.5)


@pytest.mark.parametrize(("percent_used", "has_room"), [(75, True), (95, False)])
def test_the_memory_guard_comes_before_the_limit(redis_url, redis_server, percent_used, has_room):
    redis_server.client.set("ballast", b"x" * 20_000_000)
    service = Backend(redis_url).service(memory_guard_percent=85)
    Hosted(Backend(redis_url).service())
    redis_server.client.config_set("maxmemory", redis_server.client.info("memory")["used_memory"] * 100 // percent_used)
    if has_room:
        assert Hosted(service).version == 0
    else:
        with pytest.raises(Unavailable, match="nearly full"):
            Hosted(service)


def test_neither_a_command_nor_its_retry_is_confirmed_until_a_replica_has_it(tmp_path):
    with RedisServer(tmp_path / "primary", *DURABLE) as primary:
        game = Hosted(Backend(primary.url).service())
        request = Credentials(game.token()), game.id, 0, game.lines[1]["command"]
        careful = Backend(primary.url).service(wait_replicas=1, wait_replicas_ms=100)
        for _ in range(2):
            with pytest.raises(Unavailable, match="replicas"):
                moves.submit(careful, *request)
        with pytest.raises(Unavailable, match="replicas"):  # a head that may yet be lost makes nothing stale
            moves.submit(careful, Credentials(game.token()), game.id, 0, {"type": "pass"})

        with RedisServer(tmp_path / "replica", config=f"replicaof 127.0.0.1 {primary.port}") as replica:
            assert eventually(lambda: moves.submit(careful, *request), ignoring=(Unavailable,)).is_retry
            assert replica.client.xlen(game.partition.game(game.id)[0]) == 2


def test_a_deletion_is_not_confirmed_until_a_replica_has_it(tmp_path):
    with RedisServer(tmp_path / "primary", *DURABLE) as primary:
        first, second = (Hosted(Backend(primary.url).service()) for _ in range(2))
        with pytest.raises(Unavailable, match="replicas"):
            Backend(primary.url).service(wait_replicas=1, wait_replicas_ms=100).games.delete(first.id)

        with RedisServer(tmp_path / "replica", config=f"replicaof 127.0.0.1 {primary.port}") as replica:
            eventually(lambda: replica.client.keys(f"*:{second.id}"), "the replica to have the game")
            careful = Backend(primary.url).service(wait_replicas=1, wait_replicas_ms=20_000, redis_timeout_seconds=30)
            assert careful.games.delete(second.id)
            assert not replica.client.keys(f"*:{second.id}")


@pytest.mark.slow
def test_games_spread_over_a_cluster_and_one_is_played_to_its_end(cluster_url, redis_cluster):
    service = Backend(cluster_url).service()
    for _ in range(40):
        Hosted(service)
    assert all(server.client.keys("wight:*:log:*") for server in redis_cluster.servers)
    game = Hosted(service, "random-0002", to=528)
    work(service)
    assert game.hosted.position.game.result["scores"] == game.lines[-1]["state"]["result"]["scores"]


@pytest.mark.slow
def test_a_full_node_of_a_cluster_takes_no_new_game_and_the_others_do(cluster_url, redis_cluster):
    service, (full, *others) = Backend(cluster_url).service(), redis_cluster.servers
    service.database.check()
    full.client.config_set("maxmemory", full.client.info("memory")["used_memory"] * 100 // 95)
    for _ in range(60):
        with suppress(Unavailable):
            Hosted(service)
    assert not full.client.keys("wight:*:log:*") and all(node.client.keys("wight:*:log:*") for node in others)
    assert service.memory.fullest() > 0.85


@pytest.mark.slow
def test_on_a_cluster_the_wait_for_replicas_goes_to_the_games_own_node(cluster_url):
    careful = Backend(cluster_url).service(wait_replicas=1, wait_replicas_ms=20)
    for _ in range(10):
        with pytest.raises(Unavailable, match="replicas"):
            Hosted(careful)


def test_counting_a_request_writes_nothing_to_the_disk_and_its_count_always_expires(redis_url, redis_server):
    database, client = Backend(redis_url).service().database, redis_server.client
    spend(database, "reads", "someone", 3)
    [key] = client.keys("*:rate:*")
    client.persist(key)  # as on a replica that got the counts of an earlier release
    size = client.info("persistence")["aof_current_size"]
    spend(database, "reads", "someone", 3)
    assert (client.hget(key, "count"), client.info("persistence")["aof_current_size"]) == (b"2", size)
    assert client.ttl(key) > 0


def test_a_sound_connection_is_lent_again(redis_url):
    """The check reads private parts of redis-py. If those changed, every call would connect anew."""
    client = Backend(redis_url).service().database.client
    assert client.client_id() == client.client_id()


@pytest.mark.parametrize("fault", ["closed by the server", "a reply unread", "a reply half read"])
def test_a_connection_that_is_not_sound_is_made_again_before_it_is_lent(redis_url, redis_server, fault):
    pool = Backend(redis_url).service().database.client.connection_pool
    connection = pool.get_connection()
    connection.send_command("CLIENT", "ID")
    name = connection.read_response()
    if fault == "closed by the server":
        redis_server.client.client_kill_filter(_id=name)
    else:
        connection.send_packed_command(connection.pack_commands([("ECHO", "old"), ("ECHO", "old")]))
        assert connection.can_read(60)
        if fault == "a reply half read":
            connection.read_response()
    pool.release(connection)
    connection = pool.get_connection()
    connection.send_command("ECHO", "new")
    assert connection.read_response() == b"new"


@pytest.mark.parametrize("outcome", [7, ValueError("away")])
def test_those_who_come_during_a_survey_share_its_outcome(outcome):
    flights, asked, answered = SingleFlight(), [], threading.Event()

    def ask():
        asked.append(None)
        answered.wait(60)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    with ThreadPoolExecutor(3) as pool:
        calls = [pool.submit(flights.run, ask) for _ in range(3)]
        eventually(lambda: asked and len(flights._under_way[None]._condition._waiters) == 2)
        answered.set()
    assert ([call.exception() or call.result() for call in calls], len(asked)) == ([outcome] * 3, 1)
    assert flights.run(lambda: 8) == 8
