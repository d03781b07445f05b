"""The recorded games that tests play: a few of our own, and the full set where it lies beside the checkout."""

import json
import lzma
from functools import cache
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parent / "fixtures"
RECORDED = sorted((FIXTURES / "recorded").glob("*.jsonl.xz"))
SHARED_GAMES = Path(__file__).parents[2] / "shared" / "games"

needs_shared_games = pytest.mark.skipif(not SHARED_GAMES.is_dir(), reason="the full set of recorded games is absent")


def recording_path(name):
    """The file of one of our recordings, or of the full set's."""
    own = FIXTURES / "recorded" / f"{name}.jsonl.xz"
    return own if own.exists() else SHARED_GAMES / "recorded" / own.name


@cache
def recording(name):
    """A recording's lines: first `players` and `options`, then each `command` with the `state` after it."""
    with lzma.open(recording_path(name), "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]
