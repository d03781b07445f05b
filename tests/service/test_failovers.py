"""With default settings, what is accepted around a failover is on the new primary."""

import time
from contextlib import ExitStack, suppress

import pytest

from tests.harness.cluster import cluster
from tests.harness.processes import eventually
from tests.harness.sentinel import watched_pair
from tests.harness.servers import DURABLE, RedisServer
from tests.service.hosting import Backend, Hosted
from wight_service.actions import moves
from wight_service.errors import Refusal, Unavailable
from wight_service.model.credentials import Credentials
from wight_service.store.server.outages import REDIS_ERRORS

OUTAGES = (Unavailable, *REDIS_ERRORS)


def is_accepted(game, service):
    game.service = service
    with suppress(*OUTAGES):
        game.play_to(game.version + 1)
        return True
    return False


def promote(replica):
    replica.client.replicaof("NO", "ONE")


@pytest.fixture
def replicated(tmp_path):
    """Makes a server with that many replicas, and with nothing that watches it."""
    with ExitStack() as stack:

        def start(count):
            primary = stack.enter_context(RedisServer(tmp_path / "primary", *DURABLE))
            following = f"replicaof 127.0.0.1 {primary.port}"
            replicas = [
                stack.enter_context(RedisServer(tmp_path / str(n), *DURABLE, config=following)) for n in range(count)
            ]
            eventually(lambda: primary.client.set("ping", 1) and primary.client.wait(count, 100) == count)
            return primary, *replicas

        yield start


def test_a_process_that_starts_after_the_replica_has_left_still_waits_for_it(replicated):
    primary, replica = replicated(1)
    game = Hosted(Backend(primary.url).service())
    promote(replica)
    eventually(lambda: not primary.client.info("replication")["connected_slaves"])
    assert not is_accepted(game, Backend(primary.url).service(wait_replicas_ms=50))
    assert is_accepted(game, Backend(primary.url).service(wait_replicas=0))


def test_one_replica_does_not_stand_for_another_that_has_been_promoted(replicated):
    primary, promoted, _ = replicated(2)
    service = Backend(primary.url).service(wait_replicas_ms=200)
    game = eventually(lambda: Hosted(service), ignoring=OUTAGES)
    promote(promoted)
    eventually(lambda: primary.client.info("replication")["connected_slaves"] == 1)
    assert [is_accepted(game, service) for _ in range(3)] == [False] * 3


@pytest.mark.slow
@pytest.mark.parametrize("replicas", [1, 2])
def test_a_planned_sentinel_failover_loses_no_accepted_move(tmp_path, replicas):
    with watched_pair(tmp_path, replicas=replicas) as group:
        backend, [old], accepted = Backend(group.url), group.primaries(), []
        service = backend.service(wait_replicas_ms=200)
        game = eventually(lambda: Hosted(service, "random-0002"), ignoring=OUTAGES)
        eventually(lambda: group.sentinel.client.sentinel_failover("wight"), ignoring=REDIS_ERRORS)
        # Sentinel closes the old primary's connections as it deposes it.
        while eventually(lambda: old.client.info("replication"), ignoring=REDIS_ERRORS)["role"] == "master":
            for process in (service, backend.service(wait_replicas_ms=200)):
                with suppress(Refusal, *OUTAGES):  # stale, if the version was read from the other server
                    game.service = process
                    version = game.version
                    line = game.lines[version + 1]
                    made = moves.submit(process, Credentials(game.token()), game.id, version, line["command"])
                    accepted.append((version + 1, made.hosted.position.stamp))
            time.sleep(0.05)
        eventually(group.in_step, ignoring=REDIS_ERRORS)
        eventually(lambda: is_accepted(game, service))
        assert old not in group.primaries()
        assert set(accepted) <= {(each.version, each.stamp) for each in service.log.entries(game.id, 0, 1000)}


@pytest.mark.slow
def test_play_goes_on_once_sentinel_has_given_up_one_replica_but_not_without_any(tmp_path):
    with watched_pair(tmp_path, replicas=2) as group:
        service = Backend(group.url).service(wait_replicas_ms=200)
        game = eventually(lambda: Hosted(service), ignoring=OUTAGES)
        group.servers[2].pause()
        assert not is_accepted(game, service)
        eventually(lambda: is_accepted(game, service))
        group.servers[1].kill()
        eventually(lambda: all(each["is_sdown"] for each in group.sentinel.client.sentinel_slaves("wight")))
        assert not is_accepted(game, Backend(group.url).service(wait_replicas_ms=200))


@pytest.mark.slow
def test_a_node_of_a_cluster_takes_no_move_without_its_replica(tmp_path):
    with cluster(tmp_path, replicated=True, down_after_ms=2000) as nodes:
        service = Backend(nodes.url).service(wait_replicas_ms=200)
        game = eventually(lambda: Hosted(service), ignoring=OUTAGES)
        holder = nodes.holder(game.partition.key())
        port = holder.client.info("replication")["slave0"]["port"]
        replica = next(each for each in nodes.servers if each.port == port)
        replica.kill()
        eventually(lambda: b"fail " in holder.client.execute_command("CLUSTER", "NODES").replace(b"fail?", b""))
        assert not is_accepted(game, service) and not is_accepted(game, Backend(nodes.url).service(wait_replicas_ms=50))
        replica.start()
        eventually(lambda: is_accepted(game, service))
