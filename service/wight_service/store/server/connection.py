"""A client for the Redis that the settings name: plain, TLS, unix socket, Sentinel or Cluster."""

import os
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty
from typing import Any, cast

import hiredis
from redis import BlockingConnectionPool, Redis, RedisCluster, exceptions
from redis.backoff import ConstantBackoff
from redis.client import PubSub
from redis.cluster import ClusterNode
from redis.connection import Connection, SSLConnection, UnixDomainSocketConnection
from redis.maint_notifications import MaintNotificationsConfig
from redis.retry import Retry
from redis.sentinel import Sentinel, SentinelConnectionPool

from wight_service.settings import Settings
from wight_service.settings.redis_address import RedisAddress

Command = tuple[Any, ...]

POOL_SIZE = 64
# Waiting for a free connection may take this many timeouts: thousands of long polls can wake at the same instant.
POOL_PATIENCE = 4

# Redis is away or cannot take a write just now, so a request's outcome is unknown and it may be sent again.
OUTAGES = (
    exceptions.ConnectionError,
    exceptions.TimeoutError,
    exceptions.ReadOnlyError,
    exceptions.ClusterError,
    exceptions.RedisClusterException,
    exceptions.TryAgainError,
)


class Pool(BlockingConnectionPool):
    """A burst of requests queues for its connections.

    redis-py's own way to lend one and take it back costs more than a call: it keeps statistics, and under gevent it
    goes round the event loop to see that the connection is sound.
    """

    def get_connection(self, *_: object, **__: object) -> Any:
        self._checkpid()
        try:
            connection = self.pool.get(timeout=self.timeout)
        except Empty:
            raise exceptions.ConnectionError("No connection available.") from None
        if connection and _is_sound(connection):
            return connection
        try:
            connection = connection or self.make_connection()  # type: ignore[no-untyped-call]
            connection.disconnect()
            connection.connect()
        except BaseException:
            self.pool.put_nowait(connection)
            raise
        return connection

    def release(self, connection: Any) -> None:
        if self.owns_connection(connection) and not connection.should_reconnect():
            self.pool.put_nowait(connection)
        else:
            super().release(connection)  # type: ignore[no-untyped-call]


def _is_sound(connection: Any) -> bool:
    """Whether it is open, with no reply left unread. A socket that has a timeout never blocks a plain read."""
    with suppress(AttributeError, OSError):
        try:
            os.read(connection._sock.fileno(), 1)
        except BlockingIOError:
            return not connection._parser._reader.has_data()
    return False


class SentinelPool(SentinelConnectionPool, Pool):
    pass


class Packer:
    """Leaves text and numbers to hiredis. redis-py 8 encodes each in Python first, and a script has dozens."""

    def pack(self, command: str | bytes, *arguments: str | bytes | float) -> list[bytes]:
        return [hiredis.pack_command((*command.split(), *arguments))]  # type: ignore[arg-type]


def connect(settings: Settings) -> Redis:
    """The store's client: RESP2, bytes, and one quick retry, so a command may run twice.

    Only a Cluster's client connects at once, and so may raise one of OUTAGES. It is typed as `Redis`, whose
    commands it shares.
    """
    return _client(settings.store_address, settings.redis_timeout_seconds)


def connect_broker(settings: Settings) -> Redis:
    """A client of Celery's Redis, to read the length of the queues."""
    return _client(settings.broker_address, settings.redis_timeout_seconds)


def exchange(server: Any, commands: Sequence[Command]) -> list[Any]:
    """One round trip to one server, with the client's retry. It gives each reply as Redis sent it, or its error.

    It does for the busiest calls what a pipeline would, in a third of the time.
    """
    pool, packed = server.connection_pool, [b"".join(map(hiredis.pack_command, commands))]
    connection = pool.get_connection()

    def attempt() -> list[Any]:
        connection.send_packed_command(packed, False)
        replies = []
        for _ in commands:
            try:
                replies.append(connection.read_response())
            except exceptions.ResponseError as error:
                replies.append(error)
        return replies

    try:
        return cast(list[Any], connection.retry.call_with_retry(attempt, lambda _: connection.disconnect()))
    except BaseException:
        connection.disconnect()  # replies may still come
        raise
    finally:
        pool.release(connection)


def node_of(client: Redis | RedisCluster, key: str) -> ClusterNode | None:
    """The node of a Cluster that has this key, as far as the client knows. None outside a Cluster."""
    return client.get_node_from_key(key) if isinstance(client, RedisCluster) else None


def info_of(client: Any, node: ClusterNode | None, *sections: str) -> dict[str, Any]:
    """Through a Cluster's own client, which looks for a failover when a node does not answer."""
    return cast(dict[str, Any], client.info(*sections, target_nodes=node) if node else client.info(*sections))


def subscriber(client: Redis) -> PubSub:
    """Every node of a Cluster hears every message. Each call picks one anew, to get past a node that is away."""
    return client.pubsub(node=client.get_random_node()) if isinstance(client, RedisCluster) else client.pubsub()


def _client(address: RedisAddress, timeout: float) -> Redis:
    # A timeout is not retried: the caller has waited long enough, and is told that the outcome is unknown.
    retry = Retry(ConstantBackoff(0.02), 1, supported_errors=(exceptions.ConnectionError,))
    options: dict[str, Any] = {
        "username": address.username,
        "password": address.password,
        "protocol": 2,
        "socket_timeout": timeout,
        "socket_connect_timeout": timeout,
        "max_connections": POOL_SIZE,
        "timeout": POOL_PATIENCE * timeout,
        **(address.tls or {}),
    }
    if address.topology == "cluster":
        return _cluster(address, retry, options)
    options |= {"db": address.db, "retry": retry, "command_packer": Packer()}
    if address.topology == "sentinel":
        return _watched_primary(address, options)
    if address.topology == "socket":
        options |= {"connection_class": UnixDomainSocketConnection, "path": address.socket}
    else:
        host, port = address.nodes[0]
        options |= {
            "connection_class": Connection if address.tls is None else SSLConnection,
            "host": host,
            "port": port,
        }
    return Redis.from_pool(Pool(**options))  # type: ignore[no-untyped-call]


def _watched_primary(address: RedisAddress, options: dict[str, Any]) -> Redis:
    secure = address.tls is not None
    # A short timeout, so that one dead Sentinel leaves time to ask the next.
    asking = {"password": address.sentinel_password, "socket_timeout": 1, "socket_connect_timeout": 1, "protocol": 2}
    sentinel = Sentinel(address.nodes, sentinel_kwargs={**asking, "ssl": secure, **(address.tls or {})})
    pool = SentinelPool(address.group, sentinel, ssl=secure, **options)  # type: ignore[no-untyped-call]
    return Redis.from_pool(pool)


def _cluster(address: RedisAddress, retry: Retry, options: dict[str, Any]) -> Redis:
    # redis-py heeds `connection_pool_class` only when it is given a URL.
    host, port = address.nodes[0]
    url = f"{'redis' if address.tls is None else 'rediss'}://{f'[{host}]' if ':' in host else host}:{port}"
    client = RedisCluster(
        url=url,
        startup_nodes=[ClusterNode(*node) for node in address.nodes[1:]],
        connection_pool_class=Pool,
        dynamic_startup_nodes=False,  # in Kubernetes every node may come back at another address
        require_full_coverage=False,  # the games on the other nodes go on
        maint_notifications_config=MaintNotificationsConfig(enabled=False),
        retry=retry,
        **options,
    )
    return cast(Redis, client)
