"""Plays one seat of a hosted game with a bot that runs on this machine.

python examples/remote_bot.py URL GAME_ID SEAT_TOKEN [BOT]
"""

import random
import sys

import wight


def play(url: str, game_id: str, token: str, name: str = "greedy") -> None:
    bot, rng = wight.load_bot(name)(), random.Random()
    with wight.Client(url, token=token) as client:
        mirror = wight.Mirror(client)
        while (hosted := client.wait_for_turn(game_id))["status"] == "active":
            try:
                command = bot.decide(mirror.position(hosted), rng)
                client.send(game_id, hosted["version"], command, hosted["stamp"])
            except wight.ApiError as error:
                if error.code != "stale_version":  # someone undid a move while the bot was thinking
                    raise
    print(hosted["state"]["result"] or "The game was abandoned.")


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    play(*sys.argv[1:])
