"""`apply` and `hints`, timed. It uses only public names, so that an earlier release can run it.

As a program it reads a line of JSON with some games, and prints the CPU seconds of both.
"""

import json
import sys
from time import process_time

from wight_engine import Game
from wight_engine.types import Command

Played = tuple[list[str], list[str], list[Command]]  # players, options and commands
HINTED = 25  # one position in so many


def replay(games: list[Played]) -> tuple[float, float]:
    applying = hinting = 0.0
    for players, options, commands in games:
        game = Game(players, options)
        for first in range(0, len(commands), HINTED):
            start = process_time()
            for command in commands[first : first + HINTED]:
                game.apply(command)
            applied = process_time()
            game.hints()
            applying, hinting = applying + applied - start, hinting + process_time() - applied
    return applying, hinting


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(replay(json.loads(line))), flush=True)
