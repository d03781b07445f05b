"""The client behind a waiting request, and noticing that it has hung up."""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

import gevent
from flask import request

from wight_api.access import credentials
from wight_api.scheduling.admission import step_aside
from wight_service.model.waiters import Waiter

READ = 1  # as the event loop calls it


def waiter() -> Waiter:
    """It stays good after the route has returned, so a streamed answer can use it."""
    caller, connection = credentials(), request.environ.get("gunicorn.socket")
    return Waiter(caller.sender, caller.is_local, partial(_waiting, connection))


@contextmanager
def _waiting(connection: socket.socket | None, hung_up: Callable[[], None]) -> Iterator[None]:
    step_aside()
    # Only gevent's sockets can be read without holding up the request.
    if not connection or not type(connection).__module__.startswith("gevent."):
        yield
        return

    def watch() -> None:
        with suppress(OSError):
            if connection.recv(1, socket.MSG_PEEK):
                return  # the client's next request, which must be left for the server to read
        hung_up()

    def on_readable() -> None:
        readable.stop()
        watchers.append(gevent.spawn(watch))

    # Most waits end with nothing to read, and need no greenlet.
    watchers: list[gevent.Greenlet[[], None]] = []
    readable = gevent.get_hub().loop.io(connection.fileno(), READ)
    readable.start(on_readable)
    try:
        yield
    finally:
        readable.stop()
        readable.close()
        for watcher in watchers:
            watcher.kill()
