"""Each kind of URL against a real server, both as the store and as Celery's broker."""

import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
from celery import Celery

from tests.deploy.tools import tool
from tests.harness import servers
from tests.harness.cluster import cluster
from tests.harness.processes import eventually, free_port
from tests.harness.sentinel import watched_pair
from wight_service.settings import Settings
from wight_service.store.server.connection import OUTAGES, POOL_SIZE, connect

AWKWARD = "p@ss/w:rd?#%"


def works_as_store_and_broker(url):
    settings = Settings.from_env({"WIGHT_REDIS_URL": url})
    with Celery(set_as_current=False) as celery, connect(settings) as client:
        celery.conf.update(settings.broker_address.celery_config())
        celery.send_task("fold", queue="games", retry=False)
        return client.llen("games") == 1


def refusal(url):
    with pytest.raises(OUTAGES) as failure, connect(Settings(redis_url=url)) as client:
        client.ping()
    return str(failure.value)


def reaches_every_node(url, nodes):
    with connect(Settings(redis_url=url)) as client:
        for number in range(30):
            client.set(f"key-{number}", number)
    sizes = [node.client.dbsize() for node in nodes.servers]
    assert len(sizes) == 3 and all(sizes) and sum(sizes) == 30


def test_a_user_a_password_and_a_database(tmp_path):
    with servers.RedisServer(tmp_path, password="other") as server:
        server.client.execute_command("ACL", "SETUSER", "wight", "on", f">{AWKWARD}", "~*", "&*", "+@all")
        assert works_as_store_and_broker(f"redis://wight:{quote(AWKWARD, safe='')}@127.0.0.1:{server.port}/3")
        assert server.client.info("keyspace").keys() == {"db3"}
        assert "invalid username-password" in refusal(f"redis://:wrong@127.0.0.1:{server.port}")


def test_a_unix_socket_whose_path_has_a_space(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a b")
    with servers.RedisServer(folder, "--unixsocket", folder / "s", password="other"):
        assert works_as_store_and_broker(f"unix://:other@{quote(str(folder / 's'))}?db=2")


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    certificate = servers.Certificate.made(folder, tool("openssl"))
    server = servers.RedisServer(folder, tls=certificate)
    try:
        with server:
            return certificate
    except AssertionError:
        if "Bad directive" in server.output:
            pytest.skip("this build of the server has no TLS")
        raise


def checks_certificate_and_name(url):
    assert "certificate verify failed" in refusal(re.sub("ssl_ca_certs=[^&]*&", "", url))
    assert "mismatch" in refusal(url.replace("127.0.0.1", "127.1"))  # the same address by another name


def test_tls_checks_the_servers_certificate_and_name_and_presents_ours(tmp_path, tls):
    with servers.RedisServer(tmp_path, password="other", tls=tls) as server:
        assert works_as_store_and_broker(server.url)
        checks_certificate_and_name(server.url)


@pytest.mark.slow
def test_sentinel_and_its_servers_are_reached_over_tls(tmp_path, tls):
    with watched_pair(tmp_path, tls=tls) as pair:
        assert works_as_store_and_broker(pair.url)
        checks_certificate_and_name(pair.url)


@pytest.mark.slow
def test_every_node_of_a_cluster_is_reached_over_tls(tmp_path, tls):
    with cluster(tmp_path, tls=tls) as nodes:
        reaches_every_node(nodes.url, nodes)
        checks_certificate_and_name(nodes.url)


def test_more_callers_than_connections_take_turns(redis_url):
    with connect(Settings(redis_url=redis_url, redis_timeout_seconds=30)) as client:
        with ThreadPoolExecutor(2 * POOL_SIZE) as callers:
            answers = list(callers.map(lambda _: client.blpop("nothing", 0.3), range(2 * POOL_SIZE)))
        assert answers == [None] * 2 * POOL_SIZE


@pytest.mark.slow
def test_sentinel_leads_to_the_new_primary_after_a_failover(tmp_path):
    with watched_pair(tmp_path) as group, connect(Settings(redis_url=group.url)) as client:
        assert works_as_store_and_broker(group.url)
        [first] = group.primaries()
        client.set("kept", 1)
        eventually(lambda: group.servers[1].client.get("kept"), "the replica to have it")
        first.kill()
        assert eventually(lambda: client.incr("kept"), "the failover", ignoring=OUTAGES) == 2
        assert first not in group.primaries()


@pytest.mark.slow
def test_a_cluster_is_found_through_any_node_that_answers(redis_cluster, cluster_url):
    reaches_every_node(cluster_url.replace("://", f"://127.0.0.1:{free_port()},"), redis_cluster)
