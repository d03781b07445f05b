"""Process groups that end with this process, even if it is killed while their members are stuck."""

import os
import signal
import subprocess
from contextlib import suppress

HAS_GROUPS = hasattr(os, "killpg")

_lifelines: set[int] = set()


class Group:
    """Its leader is a shell that waits on a pipe from this process, and kills the group when the pipe closes."""

    def __init__(self) -> None:
        watched, self._lifeline = os.pipe()
        _lifelines.add(self._lifeline)
        try:
            self._leader = subprocess.Popen(
                "trap '' HUP INT TERM; read _; kill -s KILL 0",
                shell=True,
                stdin=watched,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,
            )
        finally:
            os.close(watched)
        self.id = self._leader.pid

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.id, signal.SIGKILL)
        self._leader.wait()
        if self._lifeline in _lifelines:
            _lifelines.remove(self._lifeline)
            os.close(self._lifeline)


def _drop_lifelines() -> None:
    """A fork that kept them open would keep the groups alive."""
    while _lifelines:
        os.close(_lifelines.pop())


if HAS_GROUPS:
    os.register_at_fork(after_in_child=_drop_lifelines)
