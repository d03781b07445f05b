"""A store that could forget, or that is closed, serves nobody."""

from contextlib import suppress

import pytest

from tests.harness.manual import documented_user
from tests.harness.processes import eventually
from tests.harness.servers import DURABLE, RedisServer
from tests.harness.service import Api, run_wight
from tests.service.hosting import Backend, Hosted, game_ids
from wight_api.app import create_app
from wight_service.store.server import database
from wight_service.store.server.outages import Unusable

NEW_GAME = {"players": ["Ann", "Bob"]}


@pytest.fixture(autouse=True)
def surveyed_at_every_call(monkeypatch):
    monkeypatch.setattr(database, "SURVEY_SECONDS", 0)


@pytest.fixture
def configure(redis_server, redis_url):
    before = redis_server.client.config_get("append*") | redis_server.client.config_get("maxmemory-policy")
    yield redis_server.client.config_set
    for name in ("appendonly", "appendfsync", "maxmemory-policy"):
        redis_server.client.config_set(name, before[name])


def api_at(url, **settings):
    return create_app(service=Backend(url).service(**settings)).test_client()


def statuses(api):
    return api.get("/readyz").status_code, api.post("/v1/games", json=NEW_GAME).status_code


@pytest.mark.parametrize(
    ("name", "wrong", "right"),
    [
        ("appendonly", "no", "yes"),
        ("appendfsync", "everysec", "always"),
        ("maxmemory-policy", "allkeys-lru", "noeviction"),
        ("maxmemory-policy", "volatile-lru", "noeviction"),
    ],
)
def test_a_store_that_begins_to_forget_is_refused_until_it_is_mended(redis_url, configure, name, wrong, right):
    api = api_at(redis_url)
    assert statuses(api) == (200, 201)
    configure(name, wrong)
    for answer in (api.post("/v1/games", json=NEW_GAME), api.get("/readyz")):
        assert answer.status_code == 503 and f"`{name} {right}`" in answer.json["detail"]
    throwaway = Backend(redis_url).service(allow_data_loss=True)
    assert len(game_ids(throwaway)) == 1 and Hosted(throwaway).version == 0
    configure(name, right)
    assert statuses(api) == (200, 201)


@pytest.mark.parametrize("hidden_by", ["acl", "renaming"])
def test_a_store_that_hides_its_configuration_is_judged_by_its_info(tmp_path, hidden_by):
    config = 'rename-command CONFIG ""' if hidden_by == "renaming" else ""
    for flags, expected in [
        (DURABLE, (200, 201)),
        ((), (503, 503)),
        ((*DURABLE, "--maxmemory-policy", "allkeys-lru"), (503, 503)),
    ]:
        with RedisServer(tmp_path / str(len(flags)), *flags, config=config) as server:
            assert statuses(api_at(documented_user(server) if hidden_by == "acl" else server.url)) == expected
            assert not server.client.acl_log()


def test_a_store_with_no_file_will_do_while_a_replica_is_waited_for(tmp_path):
    with RedisServer(tmp_path / "primary") as primary:
        api = api_at(primary.url)
        with RedisServer(tmp_path / "replica", config=f"replicaof 127.0.0.1 {primary.port}"):
            eventually(lambda: statuses(api) == (200, 201))
            assert statuses(api_at(primary.url, wait_replicas=0)) == (503, 503)
        eventually(lambda: statuses(api) == (503, 503))


def test_a_store_stays_closed_until_a_block_ends_without_error(backend):
    closer, other = backend.service(), backend.service()
    game = Hosted(other)
    with suppress(KeyboardInterrupt), closer.database.closed("It is being restored."):
        assert Hosted(closer).version == 0
        raise KeyboardInterrupt
    for use in (other.database.probe, lambda: game.hosted, lambda: Hosted(other), lambda: other.people.find(game.id)):
        with pytest.raises(Unusable, match="being restored"):
            use()
    with backend.service().database.closed("It is being restored."):
        pass
    assert game.version == 0


def test_a_process_follows_a_store_that_is_made_anew_with_other_partitions(backend):
    running = backend.service()
    Hosted(running)
    running.database.client.flushall()
    games = [Hosted(backend.service(partitions=3)) for _ in range(5)]
    assert [running.hosted_games.read(game.id).id for game in games] == [game.id for game in games]


@pytest.mark.slow
def test_a_cluster_is_not_ready_while_any_node_could_forget(cluster_url, redis_cluster):
    api = api_at(cluster_url)
    for server in redis_cluster.servers:
        server.client.config_set("maxmemory-policy", "allkeys-lru")
        status = api.get("/readyz").status_code
        server.client.config_set("maxmemory-policy", "noeviction")
        assert (status, api.get("/readyz").status_code) == (503, 200)


@pytest.mark.slow
def test_each_role_refuses_a_server_with_its_own_defaults_and_a_backup_can_still_be_taken(tmp_path):
    with RedisServer(tmp_path) as server:
        Hosted(Backend(server.url).service(allow_data_loss=True))
        for arguments in (["serve", "--port", 0], ["worker"]):
            result = run_wight(*arguments, redis_url=server.url)
            assert result.returncode == 1 and "`appendonly yes`" in result.stderr and "Traceback" not in result.stderr
        with Api(tmp_path / "api.log", redis_url=server.url) as api:
            eventually(lambda: "`appendonly yes`" in api.output)
        assert "Games: 1." in run_wight("admin", "backup", tmp_path / "games.gz", redis_url=server.url).stderr
        server.client.flushall()
        assert "`appendonly yes`" in run_wight("admin", "restore", tmp_path / "games.gz", redis_url=server.url).stderr
