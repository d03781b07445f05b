"""Steps of the PettingZoo environment, timed. It uses only public names, so that an earlier release can run it.

As a program it reads a line of JSON with the actions of some games, and prints the CPU seconds that they take.
"""

import json
import sys
import time

from wight.env import AllSeatsEnv, env

PLAYERS = 3


def step_through(table: AllSeatsEnv, games: list[list[int]]) -> tuple[float, int]:
    """The CPU seconds, and the number of commands. Each step comes with its observation and its mask."""
    start, commands = time.process_time(), 0
    for actions in games:
        table.reset()
        for action, _ in zip(actions, table.agent_iter(), strict=False):
            table.last()
            table.step(action)
        if not table.game.is_over:
            raise RuntimeError("The same actions gave another game.")
        commands += len(table.commands)
    return time.process_time() - start, commands


if __name__ == "__main__":
    for line in sys.stdin:
        print(step_through(env(PLAYERS), json.loads(line))[0], flush=True)
