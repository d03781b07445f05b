"""Ends the processes that bots leave behind, on Linux, however the command ends.

A process group does that for the processes of a pool. It cannot for a bot that plays in the command's own process,
or for a process that leaves its group. So a watcher, which is this file as a script, notes the command's descendants.
"""

import os
import select
import signal
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

LOOK_SECONDS = 0.1


@contextmanager
def orphans_killed() -> Iterator[None]:
    """What is started inside is killed once this process has ended, which leaves a bot's own clean-up its turn."""
    if sys.platform != "linux":
        yield
        return
    watched, done = os.pipe()
    command = [sys.executable, "-I", "-S", __file__, str(os.getpid()), *map(str, _children(os.getpid()))]
    streams = [(os.POSIX_SPAWN_DUP2, watched, 0), (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    os.posix_spawn(command[0], command, {}, file_actions=[*streams, (os.POSIX_SPAWN_DUP2, 1, 2)], setpgroup=0)
    try:
        yield
    finally:
        os.write(done, b".")
        os.close(done)
        os.close(watched)


def _watch(command: int, spared: Collection[int]) -> None:
    seen: dict[int, str | None] = {}
    is_playing = True
    while True:
        seen = {pid: start for pid, start in seen.items() if start and _start(pid) == start}
        has_ended = os.getppid() != command
        parents = [*seen, *([command] if is_playing and not has_ended else [])]
        for parent in parents:
            for pid in set(_children(parent)).difference(seen, spared):
                seen[pid] = _start(pid)
                parents.append(pid)
        if has_ended or not (is_playing or seen):
            break
        is_playing &= not select.select([0] if is_playing else [], [], [], LOOK_SECONDS)[0]
    for pid in seen:
        with suppress(OSError):
            os.kill(pid, signal.SIGKILL)


def _children(pid: int) -> list[int]:
    found: list[int] = []
    with suppress(OSError):
        for task in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError):
                found += map(int, (task / "children").read_text().split())
    return found


def _start(pid: int) -> str | None:
    """When a process started, which tells it from a later one with the same id."""
    try:
        return Path(f"/proc/{pid}/stat").read_text(errors="replace").rpartition(")")[2].split()[19]
    except (OSError, IndexError):
        return None


if __name__ == "__main__":
    _watch(int(sys.argv[1]), {os.getpid(), *map(int, sys.argv[2:])})
