"""Real servers that tests in any area may ask for."""

import pytest

from tests.harness import servers
from tests.harness.cluster import cluster
from tests.harness.processes import unwind_on_signals
from tests.harness.service import RunningService

unwind_on_signals()


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with servers.RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def redis_url(redis_server):
    """An empty real server, with no memory limit."""
    redis_server.client.config_set("maxmemory", 0)
    redis_server.client.flushall()
    return redis_server.url


@pytest.fixture(scope="session")
def redis_cluster(tmp_path_factory):
    with cluster(tmp_path_factory.mktemp("cluster")) as group:
        yield group


@pytest.fixture
def cluster_url(redis_cluster):
    """An empty real Cluster of three nodes."""
    for server in redis_cluster.servers:
        server.client.config_set("maxmemory", 0)
        server.client.flushall()
    return redis_cluster.url


@pytest.fixture(scope="session")
def running(tmp_path_factory):
    """A whole real `wight serve`, shared by the tests of a session. Tests that break one start their own."""
    with RunningService(tmp_path_factory.mktemp("service")) as running:
        yield running


@pytest.fixture(scope="session")
def server_url(running):
    return running.url
