"""gunicorn with gevent workers, set up for long polls and for a quick, graceful stop."""

import atexit
import gc
import logging
import resource
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

import gevent
import orjson
from gunicorn import util
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.workers.ggevent import GeventWorker

from wight_cli.launcher.environment import forget_gauges_of_the_dead, shared_metrics
from wight_service.settings import Settings

# Longer than the minute for which proxies keep an idle connection, so that they never reuse a closed one.
KEEP_ALIVE_SECONDS = 75
# Waiting clients must leave room for those who move.
SPARE_CONNECTIONS = 5_000


class SharedLog(Logger):  # type: ignore[misc]
    """Sends gunicorn's own lines through the process's handler, as JSON like the rest."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.setLevel(logging.NOTSET)
        self.error_log.propagate = True


class DrainingWorker(GeventWorker):  # type: ignore[misc]
    """On SIGTERM it finishes the requests under way, answers the long polls, and hangs up on idle connections.

    gunicorn's own worker would wait out its whole grace period for the last two.
    """

    def init_process(self) -> None:
        self._idle: dict[Any, gevent.Timeout] = {}
        forget_gauges_of_the_dead()
        atexit.register(_close_logs)
        super().init_process()

    def run(self) -> None:
        # Full collections walk every cached game and waiting client, so make them rare.
        gc.freeze()
        gc.set_threshold(20_000, 20, 50)
        super().run()

    @contextmanager
    def timeout_ctx(self) -> Iterator[None]:
        """gunicorn waits inside this for a connection's next request."""
        with gevent.Timeout(self.cfg.keepalive if self.alive else 0.1, False) as timeout:  # type: ignore[arg-type]
            self._idle[gevent.getcurrent()] = timeout
            try:
                yield
            finally:
                del self._idle[gevent.getcurrent()]

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        gevent.get_hub().loop.run_callback(self._hang_up)
        if drain := getattr(getattr(self, "wsgi", None), "extensions", {}).get("drain"):
            gevent.spawn(drain)

    def _hang_up(self) -> None:
        for greenlet, timeout in list(self._idle.items()):
            greenlet.throw(timeout)


class HttpServer(BaseApplication):  # type: ignore[misc]
    def __init__(self, options: dict[str, object], load: Callable[[], object]) -> None:
        self._options, self.load = options, load
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)


def run_http(settings: Settings, listener: socket.socket, load: Callable[[], object]) -> None:
    """Serves until SIGTERM. `load` makes the WSGI application in each process, after gevent has patched it."""
    connections = settings.max_waiters + SPARE_CONNECTIONS
    allow_open_files(2 * connections)
    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": settings.api_processes,
        "worker_class": DrainingWorker,
        "worker_connections": connections,
        "keepalive": KEEP_ALIVE_SECONDS,
        "graceful_timeout": settings.shutdown_seconds,
        "logger_class": SharedLog,
        "control_socket_disable": True,
        "forwarded_allow_ips": "",  # WIGHT_TRUSTED_PROXIES alone decides whose headers count
    }
    util.write_error = _write_problem
    with shared_metrics():
        HttpServer(options, load).run()


def _close_logs() -> None:
    """Left to the interpreter's end, logging would take a lock of gevent 25.5's too late, and print a traceback."""
    logging.shutdown()
    vars(logging)["_handlerList"].clear()


def _write_problem(client: socket.socket, status: int, title: str, detail: str) -> None:
    """In place of the HTML with which gunicorn answers a request that never reaches the application."""
    code = "internal_error" if status == 500 else "unreadable_request"
    detail = (detail or title).encode(errors="backslashreplace").decode()
    body = orjson.dumps({"type": "about:blank", "title": title, "status": status, "code": code, "detail": detail})
    head = f"HTTP/1.1 {status} {title}\r\nConnection: close\r\nContent-Type: application/problem+json\r\n"
    util.write_nonblock(client, f"{head}Vary: Origin\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)


def allow_open_files(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with suppress(ValueError, OSError):
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
