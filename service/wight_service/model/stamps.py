"""The clock, and the random stamps that tell one write from another."""

import os
import time


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def new_stamp() -> str:
    return os.urandom(6).hex()
