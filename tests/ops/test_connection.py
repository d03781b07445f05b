"""Each kind of URL against a real server, both as the store and as Celery's broker."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
from celery import Celery

from ops.settings import Settings
from store.connection import OUTAGES, POOL_SIZE, connect, primaries
from tests.deploy.tools import tool
from tests.harness import servers
from tests.harness.processes import eventually, free_port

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


def test_tls_checks_the_servers_certificate_and_name_and_presents_ours(tmp_path):
    key, certificate, port = tmp_path / "key.pem", tmp_path / "certificate.pem", free_port()
    subject = ["-subj", "/CN=wight", "-addext", "subjectAltName=IP:127.0.0.1"]
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate, *subject]
    subprocess.run([tool("openssl"), *request], check=True, capture_output=True)
    config = f"tls-port {port}\ntls-cert-file {certificate}\ntls-key-file {key}\ntls-ca-cert-file {certificate}"
    ours = f"ssl_certfile={certificate}&ssl_keyfile={key}"
    server = servers.RedisServer(tmp_path, password="other", config=config)
    try:
        server.start()
    except AssertionError:
        if "Bad directive" in server.output:
            pytest.skip("this build of the server has no TLS")
        raise
    try:
        assert works_as_store_and_broker(f"rediss://:other@127.0.0.1:{port}?ssl_ca_certs={certificate}&{ours}")
        assert "certificate verify failed" in refusal(f"rediss://:other@127.0.0.1:{port}?{ours}")
        assert "mismatch" in refusal(f"rediss://:other@localhost:{port}?ssl_ca_certs={certificate}&{ours}")
    finally:
        server.stop()


def test_more_callers_than_connections_take_turns(redis_url):
    with connect(Settings(redis_url=redis_url, redis_timeout_seconds=30)) as client:
        with ThreadPoolExecutor(2 * POOL_SIZE) as callers:
            answers = list(callers.map(lambda _: client.blpop("nothing", 0.3), range(2 * POOL_SIZE)))
        assert answers == [None] * 2 * POOL_SIZE


@pytest.mark.slow
def test_sentinel_leads_to_the_new_primary_after_a_failover(tmp_path):
    with servers.watched_pair(tmp_path) as group, connect(Settings(redis_url=group.url)) as client:
        assert works_as_store_and_broker(group.url)
        first = group.primary()
        client.set("kept", 1)
        eventually(lambda: group.servers[1].client.get("kept"), "the replica to have it")
        first.kill()
        assert eventually(lambda: client.incr("kept"), "the failover", ignoring=OUTAGES) == 2
        assert group.primary() is not first


@pytest.mark.slow
def test_a_cluster_is_found_through_any_node_that_answers(cluster_url):
    url = cluster_url.replace("://", f"://127.0.0.1:{free_port()},")
    with connect(Settings(redis_url=url)) as client:
        for number in range(30):
            client.set(f"key-{number}", number)
        sizes = [node.dbsize() for node in primaries(client)]
    assert len(sizes) == 3 and all(sizes) and sum(sizes) == 30
