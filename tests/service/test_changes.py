import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import RedisCluster

from tests.harness.processes import eventually
from tests.service.hosting import Hosted
from wight_service.actions import moves
from wight_service.errors import Refusal
from wight_service.model.credentials import Credentials
from wight_service.store.followers import changes
from wight_service.store.keys import channel

# Far longer than the tests wait, so that none passes by the time running out.
LONG = 200


@pytest.fixture
def service(backend):
    return backend.service(max_wait_seconds=LONG, max_waiters=8)


@pytest.fixture
def pool(service):
    with ThreadPoolExecutor(10) as pool:
        yield pool
        service.changes.close()


def wait_past(game, version, seconds=LONG):
    return game.service.changes.wait(game.id, seconds, version, lambda: game.version, lambda now: now > version)


def servers(service):
    client = service.database.client
    return map(client.get_redis_connection, client.get_nodes()) if isinstance(client, RedisCluster) else [client]


def subscribers(game):
    return sum(count for server in servers(game.service) for _, count in server.pubsub_numsub(channel(game.id)))


def test_waiters_share_one_subscription_and_all_hear_of_a_move(backend, service, pool):
    game = Hosted(service)
    waiters = [pool.submit(wait_past, game, 0) for _ in range(5)]
    eventually(lambda: service.changes.waiting == 5 and subscribers(game))
    assert subscribers(game) == 1
    moves.submit(backend.service(), Credentials(game.token()), game.id, 0, game.lines[1]["command"])
    assert [waiter.result(60) for waiter in waiters] == [1] * 5


def test_a_move_made_before_the_subscription_stands_is_not_missed(service, pool):
    game, reads = Hosted(service), []

    def read_then_move():
        reads.append(game.version)
        game.play_to(1)
        return reads[-1]

    assert pool.submit(service.changes.wait, game.id, LONG, 0, read_then_move, bool).result(60) == 1


def test_a_move_that_was_heard_of_between_the_read_and_the_wait_is_not_missed(service, pool):
    game = Hosted(service)
    earlier = pool.submit(wait_past, game, 0)
    eventually(lambda: subscribers(game))
    pool.submit(wait_past, game, 9)  # keeps the channel subscribed, so that no confirmation comes
    since = time.monotonic()
    game.play_to(1)
    assert earlier.result(60) == 1
    wait = service.changes.wait
    assert pool.submit(wait, game.id, LONG, 0, lambda: game.version, bool, found_since=since).result(60) == 1


def test_a_wait_with_no_news_ends_unchanged_at_the_limit(backend):
    game, start = Hosted(backend.service(max_wait_seconds=1)), time.monotonic()
    assert wait_past(game, 0) == 0
    assert 1 <= time.monotonic() - start < LONG


def test_deleting_a_game_ends_the_wait_for_it(service, pool):
    game = Hosted(service)
    waiter = pool.submit(wait_past, game, 0)
    eventually(lambda: subscribers(game))
    service.games.delete(game.id)
    with pytest.raises(Refusal, match="no such game"):
        waiter.result(60)


def test_one_waiter_too_many_is_refused_and_closing_lets_the_rest_go(service, pool):
    game = Hosted(service)
    waiters = [pool.submit(wait_past, game, 0) for _ in range(8)]
    eventually(lambda: service.changes.waiting == 8)
    with pytest.raises(Refusal, match="holds 8 waiting"):
        wait_past(game, 0)
    service.changes.close()
    assert [waiter.result(60) for waiter in waiters] == [0] * 8


def test_the_subscription_outlives_its_pings_and_is_dropped_once_no_one_waits(service, pool, monkeypatch, caplog):
    monkeypatch.setattr(changes, "PING_SECONDS", 0.3)
    watched, left = Hosted(service), Hosted(service)
    waiter = pool.submit(wait_past, watched, 0)
    wait_past(left, 0, seconds=0.7)
    eventually(lambda: subscribers(watched) and not subscribers(left))
    watched.play_to(1)
    assert waiter.result(60) == 1
    eventually(lambda: not subscribers(watched))
    # On a busy machine a ping may be late, which costs only a new connection.
    assert all("ping" in record.getMessage() for record in caplog.records)


def test_a_broken_subscription_is_made_again(backend, service, pool):
    if not backend.url:
        pytest.skip("fakeredis cannot drop a connection")
    game = Hosted(service)
    waiter = pool.submit(wait_past, game, 0)
    eventually(lambda: subscribers(game))
    for server in servers(service):
        server.client_kill_filter(_type="pubsub")
    game.play_to(1)
    assert waiter.result(60) == 1
