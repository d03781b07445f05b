"""wight's own processes, for tests and benchmarks. `settings` are named as in `Settings`: `max_entries=10`."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress

import httpx

from tests.harness.processes import Process, eventually, free_port
from wight_service.settings import variable

WIGHT = (sys.executable, "-m", "wight_cli")


def environment(settings):
    return {variable(name): value for name, value in settings.items()}


def run_wight(*arguments, cwd=None, **settings):
    """Runs a command to its end."""
    env = Process([], None, environment(settings)).env
    command = [*WIGHT, *map(str, arguments)]
    return subprocess.run(command, env=env, cwd=cwd, capture_output=True, text=True, timeout=180, check=False)


def status_of(url):
    """The status that a GET is answered with, or None."""
    with suppress(httpx.TransportError):
        return httpx.get(url, trust_env=False, verify=False).status_code


class RunningService(Process):
    """`with RunningService(folder) as service:` runs `wight serve` at `service.url`, with its games under `folder`."""

    def __init__(self, folder, *arguments, wight=WIGHT, **settings):
        folder.mkdir(parents=True, exist_ok=True)
        self.port, self.data_dir = free_port(), folder / "data"
        self.url = f"http://127.0.0.1:{self.port}"
        data = () if "redis_url" in settings else ("--data-dir", self.data_dir)
        command = [*wight, "serve", "--port", self.port, *data, *arguments]
        super().__init__(command, folder / "serve.log", environment(settings), cwd=folder)
        self._starts = 0

    def launch(self):
        self._starts += 1
        return super().launch()

    def ready(self):
        return self.output.count(f"wight is ready at {self.url}") == self._starts

    def processes(self):
        """(id, parent's id, command line) of each living process that this service started, and of itself."""
        listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,stat=,args="], text=True)
        found = []
        for pid, parent, state, command in (line.split(None, 3) for line in listing.splitlines()):
            with suppress(ProcessLookupError, PermissionError):
                if os.getsid(int(pid)) == self.popen.pid and not state.startswith("Z"):
                    found.append((int(pid), int(parent), command))
        return found

    def part(self, pattern):
        """The id of the part whose command line has `pattern`, such as "store.sock" or "--queues=games"; or None."""
        parts = [(pid, command) for pid, parent, command in self.processes() if parent == self.popen.pid]
        return next((pid for pid, command in parts if re.search(pattern, command)), None)

    def kill(self):
        """SIGKILL for every process, all frozen first so that none sees another go."""
        for number in (signal.SIGSTOP, signal.SIGKILL):
            for pid, _, _ in self.processes():
                with suppress(ProcessLookupError):
                    os.kill(pid, number)
        self.popen.wait()
        eventually(lambda: not self.processes(), "every process to end")


class Api(Process):
    """`wight api` alone."""

    def __init__(self, log, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__([*WIGHT, "api", "--port", self.port], log, environment(settings))

    def ready(self):
        return status_of(f"{self.url}/healthz") == 200


class Worker(Process):
    """`wight worker` alone."""

    def __init__(self, log, *arguments, **settings):
        super().__init__([*WIGHT, "worker", *arguments], log, environment({"worker_processes": 1, **settings}))
