import os
import signal

import pytest

from wight import GameFileError, read_game
from wight_api.child_process import ChildProcess


def test_it_stays_after_a_refusal_and_is_replaced_after_a_death():
    child = ChildProcess()
    first = child.call("Ann", os.getpid)
    with pytest.raises(GameFileError, match="empty") as refusal:
        child.call("Ann", read_game, b"")
    assert refusal.value.code == "unreadable_file"
    assert child.call("Bob", os.getpid) == first != os.getpid()
    with pytest.raises(EOFError):
        child.call("Ann", os.kill, first, signal.SIGKILL)
    assert child.call("Ann", os.getpid) != first
