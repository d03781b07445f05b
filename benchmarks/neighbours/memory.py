"""How much the processes of a service grow."""

import os
import subprocess
from contextlib import suppress
from pathlib import Path


class Growth:
    """The most that any one process under `root` has grown, at the moments when `sample` was called."""

    def __init__(self, root: int) -> None:
        self._at_first = {pid: _resident_bytes(pid) for pid in _family(root)}
        self.most_bytes = 0

    def sample(self) -> None:
        for pid, at_first in self._at_first.items():
            self.most_bytes = max(self.most_bytes, _resident_bytes(pid) - at_first)


def _family(root: int) -> list[int]:
    rows = [line.split() for line in _ps("-A", "-o", "pid=", "-o", "ppid=").splitlines()]
    family = [root]
    for member in family:
        family.extend(int(pid) for pid, parent in rows if int(parent) == member)
    return family


def _resident_bytes(pid: int) -> int:
    """0 for a process that has ended."""
    if not Path("/proc/self").exists():
        return int(_ps("-o", "rss=", "-p", str(pid)).strip() or 0) * 1024
    with suppress(OSError):
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    return 0


def _ps(*arguments: str) -> str:
    return subprocess.run(["ps", *arguments], capture_output=True, text=True, check=False).stdout
