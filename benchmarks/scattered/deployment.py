"""A service as it is hosted, with each role in processes of its own, and the CPU time that each has used."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS

from wight_cli.launcher.binaries import find_server
from wight_service.settings import Settings
from wight_service.store.server.connection import connect

REPLICAS = 2
# A game stays cached while its move is answered, but not until its next one.
CACHED_GAMES = 100
# No long poll runs out while the other service is measured.
LONGEST_WAIT = 300


class Deployment:
    """Stores that fsync each write, a broker, a `games` worker and the API's replicas, all on loopback over TCP."""

    def __init__(self, stack: ExitStack, code: Path | None, primaries: int) -> None:
        self._stack, self._folder = stack, stack.enter_context(tempfile.TemporaryDirectory(prefix="wight-scattered-"))
        self._roles: dict[int, str] = {}
        self._apis = ExitStack()
        self.ports: list[int] = []
        durable = ["--appendonly", "yes", "--appendfsync", "always", "--auto-aof-rewrite-percentage", "0"]
        if primaries == 1:
            url = f"redis://127.0.0.1:{self._server('store', durable)}"
        else:
            url = f"redis+cluster://127.0.0.1:{self._cluster(primaries, durable)}"
        self._store: Any = stack.enter_context(connect(Settings(redis_url=url)))
        self._env = {name: value for name, value in os.environ.items() if not name.startswith("WIGHT_")} | {
            "WIGHT_REDIS_URL": url,
            "WIGHT_BROKER_URL": f"redis://127.0.0.1:{self._server('broker', [])}",
            "WIGHT_CACHED_GAMES": str(CACHED_GAMES),
            "WIGHT_MAX_WAIT_SECONDS": str(LONGEST_WAIT),
            "WIGHT_LOG_LEVEL": "error",
            **({"PYTHONPATH": str(code)} if code else {}),
        }
        self._wight(stack, "worker", ["worker", "--queues=games", "--processes=1"])
        stack.callback(self._apis.close)
        self.start_apis()

    def start_apis(self, **settings: str) -> None:
        """In place of any that are running."""
        self._apis.close()
        self.ports = []
        for _ in range(REPLICAS):
            with socket.create_server(("127.0.0.1", 0)) as listener:
                self._wight(self._apis, "API", ["api", f"--fd={listener.fileno()}"], [listener.fileno()], **settings)
                self.ports.append(listener.getsockname()[1])

    def cpu_ms(self) -> Counter[str]:
        """By role, from Linux's /proc. Each role's processes are a session, which takes in their children."""
        used, tick_ms = Counter[str](), 1000 // os.sysconf("SC_CLK_TCK")
        for file in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):  # the process has just ended
                fields = file.read_text().rpartition(")")[2].split()
                if role := self._roles.get(int(fields[3])):
                    used[role] += (int(fields[11]) + int(fields[12])) * tick_ms
        return used

    def await_folds(self) -> None:
        """Asks the store, where `/metrics` would cost the service CPU time."""
        for partition in range(Settings().partitions):
            until(lambda: not self._store.exists(f"wight:{{{partition}}}:flags:games"))  # noqa: B023

    def _server(self, role: str, flags: Sequence[object]) -> int:
        port, folder = _free_port(), tempfile.mkdtemp(dir=self._folder)
        where = ["--bind", "127.0.0.1", "--port", port, "--dir", folder, "--logfile", "log", "--save", ""]
        self._start(self._stack, role, [find_server(), *where, *flags])
        with redis.Redis(port=port) as client:
            until(client.ping)
        return port

    def _cluster(self, primaries: int, flags: Sequence[str]) -> int:
        with ExitStack() as stack:
            buses = [_free_port() for _ in range(primaries)]
            ports = [
                self._server(f"store {number}", [*flags, "--cluster-enabled", "yes", "--cluster-port", bus])
                for number, bus in enumerate(buses, 1)
            ]
            nodes: list[Any] = [stack.enter_context(redis.Redis(port=port, protocol=2)) for port in ports]
            for number, node in enumerate(nodes):
                first, end = (SLOTS * each // primaries for each in (number, number + 1))
                node.execute_command("CLUSTER", "ADDSLOTSRANGE", first, end - 1)
                node.execute_command("CLUSTER", "MEET", "127.0.0.1", ports[0], buses[0])
            until(lambda: all(b"cluster_state:ok" in node.execute_command("CLUSTER", "INFO") for node in nodes))
        return ports[0]

    def _wight(self, stack: ExitStack, role: str, words: list[str], fds: Sequence[int] = (), **settings: str) -> None:
        command = [sys.executable, "-P", "-m", "wight_cli", *words]
        self._start(stack, role, command, env=self._env | settings, pass_fds=fds)

    def _start(self, stack: ExitStack, role: str, command: Sequence[object], **options: Any) -> None:
        process = stack.enter_context(subprocess.Popen(list(map(str, command)), start_new_session=True, **options))
        stack.callback(process.terminate)
        self._roles[process.pid] = role


@contextmanager
def deployed(code: Path | None = None, primaries: int = 1) -> Iterator[Deployment]:
    """`code` is the folder of another release. Several `primaries` are a Cluster."""
    with ExitStack() as stack:
        # The processes are in sessions of their own, so only unwinding stops them.
        stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler))
        yield Deployment(stack, code, primaries)


def until(is_so: Callable[[], object]) -> None:
    deadline = time.monotonic() + 300
    while time.monotonic() < deadline:
        with suppress(redis.ConnectionError):
            if is_so():
                return
        time.sleep(0.1)
    raise TimeoutError("The service never got there.")


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])
