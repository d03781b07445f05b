"""The expert of release 1.1.0, which searched in a model of the rules."""

import json
import subprocess
import sys
from functools import cache
from random import Random
from typing import Any

from benchmarks.release import released_environment
from wight import Bot, Game
from wight.bots.bot import Decision

_SERVE = """
import json, random, sys, wight
for line in sys.stdin:
    snapshot, seed = json.loads(line)
    game = wight.Game.restore(snapshot)
    answer = wight.chances(game) if seed is None else wight.ExpertBot().decide(game, random.Random(seed))
    print(json.dumps(answer), flush=True)
"""


class ReleasedExpert(Bot):
    """`expert` as it was released."""

    def decide(self, game: Game, rng: Random) -> Decision:
        return _ask(game, rng.random())


def chances(game: Game) -> dict[str, float]:
    return dict(_ask(game, None))


def _ask(game: Game, seed: float | None) -> Any:
    process = _process()
    assert process.stdin and process.stdout
    print(json.dumps([game.snapshot(), seed]), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


@cache
def _process() -> "subprocess.Popen[str]":
    """It ends with this process, which closes its input."""
    command = [sys.executable, "-P", "-c", _SERVE]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=released_environment()
    )
