"""A real `wight serve` with its default settings, the baseline beside it, and games on it."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.load.wire import Connection, Request, rate, request
from benchmarks.workload import Recording
from wight_cli.launcher.embedded import reach_store
from wight_service.settings import Settings
from wight_service.store.server.connection import connect

CLIENTS = 8


@dataclass(frozen=True)
class Table:
    """A hosted game, and the requests that play its recording. Request n is decided on version n."""

    id: str
    moves: list[Request]


@dataclass(frozen=True)
class Host:
    port: int
    store_url: str
    redis: Any
    pid: int

    def ask(self, what: Request) -> Any:
        with closing(Connection(self.port)) as connection:
            return connection.json(what)

    def table(self, recording: Recording, *headers: str) -> Table:
        setup = {"players": recording.players, "options": recording.options}
        return table_of(self.ask(request("POST", "/v1/games", 201, setup, *headers)), recording, *headers)

    def fork(self, table: Table, recording: Recording, at: int) -> Table:
        return table_of(self.ask(_forking(table, at)), recording)

    def fill(self, table: Table, at: int, count: int) -> None:
        """Stores that many more games, each a fork of this one."""
        rate(self.port, [[_forking(table, at)] * (count // CLIENTS)] * CLIENTS)

    def game_ids(self) -> list[str]:
        return [key.decode().rpartition(":")[2] for key in self.redis.scan_iter("wight:*:game:*", count=1000)]

    def metric(self, name: str) -> float:
        return metric(self.port, name)

    def await_metric(self, name: str, value: float) -> None:
        deadline = time.monotonic() + 300
        while self.metric(name) != value:
            if time.monotonic() > deadline:
                raise TimeoutError(f"{name} never came to {value}.")
            time.sleep(0.2)

    def await_folds(self) -> None:
        self.await_metric("wight_flags", 0)


def metric(port: int, name: str) -> float:
    with closing(Connection(port)) as connection:
        connection.timed(request("GET", "/metrics", 200))
        return sum(map(float, re.findall(rf"(?m)^{name}\b\S* (\S+)$", connection.body.decode())))


def _forking(table: Table, at: int) -> Request:
    return request("POST", f"/v1/games/{table.id}/forks", 201, {"at": at})


def table_of(game: Any, recording: Recording, *headers: str) -> Table:
    path, token = f"/v1/games/{game['id']}/commands", f"Authorization: Bearer {game['tokens']['host']}"
    bodies = ({"version": version, "command": command} for version, command in enumerate(recording.commands))
    return Table(game["id"], [request("POST", path, 201, body, token, *headers) for body in bodies])


@contextmanager
def _running(arguments: Sequence[object], fds: Sequence[int] = (), **settings: str) -> Iterator[subprocess.Popen[str]]:
    env = {name: value for name, value in os.environ.items() if not name.startswith("WIGHT_")} | settings
    command = [sys.executable, "-m", *map(str, arguments)]
    with subprocess.Popen(command, env=env, pass_fds=fds, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def hosted(**settings: str) -> Iterator[Host]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="wight-load-")))
        serve = stack.enter_context(_running(["wight_cli", "serve", "--port", 0, "--data-dir", folder], (), **settings))
        assert serve.stdout
        port = int(serve.stdout.readline().rpartition(":")[2])
        url = stack.enter_context(reach_store(folder))
        yield Host(port, url, stack.enter_context(connect(Settings(redis_url=url))), serve.pid)


@contextmanager
def baseline(host: Host) -> Iterator[int]:
    """The port of the baseline, which appends to the host's own store."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        fd = listener.fileno()
        with _running(["benchmarks.load.baseline", fd], [fd], WIGHT_REDIS_URL=host.store_url):
            yield listener.getsockname()[1]
