"""What the machine has room for."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

MEGABYTE = 2**20
CONTAINER_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))


def memory_megabytes() -> int:
    """The machine's memory, or its container's limit if that is less."""
    limits = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    for file in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # with no limit, the file says "max"
            limits.append(int(file.read_text()))
    return min(limits) // MEGABYTE


def disk_is_full(folder: Path) -> bool:
    try:
        return shutil.disk_usage(folder).free < MEGABYTE
    except OSError:
        return False
